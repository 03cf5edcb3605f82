from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "games.ratings"

    def ready(self) -> None:
        from ..accounts.api import PROFILE_PARTS
        from ..accounts.changes import account_changed
        from ..log import projections
        from .amendments import follow_account
        from .current import profile_part
        from .projection import RATINGS_PROJECTION

        projections.register(RATINGS_PROJECTION)
        account_changed.connect(follow_account)
        PROFILE_PARTS.append(profile_part)
