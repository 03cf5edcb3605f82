from .disputes.models import AccountAct, SeenRuling, Words

__all__ = ["AccountAct", "SeenRuling", "Words"]
