from typing import Any

from django.db import migrations, models

from games.accounts.nicknames import new_nickname


def give_nicknames(apps: Any, editor: Any) -> None:
    """A new column's default is worked out once, so everyone has the same nickname until now."""
    players = apps.get_model("players", "Player").objects.using(editor.connection.alias)
    ids = list(players.values_list("pk", flat=True))
    editor.execute(
        "UPDATE players_player SET nickname = given.nickname"
        " FROM unnest(%s::bigint[], %s::text[]) AS given (id, nickname)"
        " WHERE players_player.id = given.id",
        [ids, [new_nickname() for _ in ids]],
    )


class Migration(migrations.Migration):
    dependencies = (("players", "0002_sign_in_links_and_roles"),)

    operations = (
        migrations.AddField(
            "player",
            "nickname",
            models.CharField(default=new_nickname, editable=False, max_length=30),
        ),
        migrations.RunPython(give_nicknames, migrations.RunPython.noop),
    )
