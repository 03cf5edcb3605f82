from django.apps import AppConfig


class PartiesConfig(AppConfig):
    name = "games.parties"

    def ready(self) -> None:
        from ..accounts.templatetags.accounts import NOTICE_TEMPLATES
        from ..log import codes, projections
        from . import lookups, standings

        projections.register(standings.SCORES)
        codes.PARTY_FINDERS.append(lookups.party_with_code)
        NOTICE_TEMPLATES.append("parties/notices.html")
