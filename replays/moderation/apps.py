from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "replays.moderation"
    label = "replays"  # Its tables and migrations are stored under this.

    def ready(self) -> None:
        from games.accounts.templatetags.accounts import NOTICE_TEMPLATES
        from games.ratings.signals import rating_held

        from .reports.filing import report_held_rating

        rating_held.connect(report_held_rating)
        NOTICE_TEMPLATES.append("moderation/notices.html")
