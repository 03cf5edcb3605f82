from django.apps import AppConfig


class PartiesConfig(AppConfig):
    name = "games.parties"

    def ready(self) -> None:
        from ..accounts.naming import INVITATIONS
        from ..accounts.templatetags.accounts import NOTICE_TEMPLATES
        from ..log import codes, projections
        from . import lookups, standings

        projections.register(standings.SCORES)
        codes.PARTY_FINDERS.append(lookups.party_with_code)
        INVITATIONS.append(lookups.is_invited)
        NOTICE_TEMPLATES.append("parties/notices.html")
