from .disputes.models import AccountAct, SeenRuling, StoredReason

__all__ = ["AccountAct", "SeenRuling", "StoredReason"]
