"""A party on a running server."""

from uuid import uuid4

from games.parties.log import Head, append
from games.parties.rules import events as e
from tests.support.client import Socket
from tests.support.disputes import Person
from tests.support.servers import wait_until


class Party:
    def __init__(self, server, *names, **options):
        self.server, self.organiser = server, Person(server, "Teacher")
        made = self.organiser.post("/api/parties/", options)
        assert made.status_code == 201, made.text
        self.id, self.code = made.json()["id"], made.json()["code"]
        self.url = f"/api/parties/{self.id}/"
        self.members = []
        for name in names:
            self.admit(name)

    def admit(self, name):
        self.members.append(person := Person(self.server, name))
        assert person.post(f"{self.url}join/").status_code == 200
        return person

    def seen_by(self, person=None):
        return (person or self.organiser).get(self.url).json()

    def order(self, what, body=None):
        answer = self.organiser.post(f"{self.url}{what}/", body)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def sit_down(self, people=None):
        """Their sockets at their tables."""
        return [each.connect(self.seen_by(each)["game"]) for each in people or self.members]

    def wait_for(self, predicate):
        return wait_until(lambda: predicate(seen := self.seen_by()) and seen)

    def points(self):
        return {line["name"]: line["points"] for line in self.seen_by()["standings"]}


class PartySocket(Socket):
    def __init__(self, party, person=None, path="", server=None):
        self.party = self.race = None
        headers = person and person.headers
        super().__init__(
            server or party.server, f"{party.id}/{path}".rstrip("/"), headers, kind="parties"
        )

    def _take(self, message):
        self.messages.append(message)
        if message["type"] == "snapshot":
            self.party = message["party"]
        elif message["type"] == "race":
            self.race = message


def party_around(table):
    """An ended party of one round, whose one game is this `Table`'s. It needs no server."""
    head, tables = Head(uuid4()), (e.Table(table.game, tuple(table.players)),)
    for event in (
        e.PartyCreated("organiser", e.PartyOptions(rounds=1)),
        *map(e.MemberJoined, table.players),
        e.RoundSeated("organiser", 1, tables),
        e.RoundFinished(1),
    ):
        head = append(head, lambda _, event=event: event)
    return head
