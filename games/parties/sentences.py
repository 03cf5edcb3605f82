"""What each of a party's refusals says, and its HTTP status."""

from django.utils.translation import gettext_lazy as _

REFUSALS = {
    "no_such_party": (404, _("There is no such party.")),
    "no_such_member": (404, _("Nobody at this party has that number.")),
    "not_organiser": (403, _("Only the organiser can do that.")),
    "removed_from_party": (403, _("The organiser has removed you from this party.")),
    "party_locked": (403, _("The door is locked. Ask the organiser to let you in.")),
    "party_full": (409, _("This party is full.")),
    "party_over": (409, _("This party is over.")),
    "party_too_long": (409, _("This party has gone on too long. End it, and start a new one.")),
    "party_damaged": (409, _("This party’s log is damaged, so the party has been set aside.")),
    "nobody_here": (409, _("Nobody is here to be seated.")),
    "rounds_played": (409, _("You have already played that many rounds.")),
    "bad_seating": (409, _("That round can’t be seated now.")),
}
