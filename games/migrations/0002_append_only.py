from django.db import migrations

REFUSE_CHANGES = """
CREATE FUNCTION games_event_refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'games_event is append-only: % is refused', TG_OP
        USING ERRCODE = 'integrity_constraint_violation';
END $$;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON games_event
FOR EACH STATEMENT EXECUTE FUNCTION games_event_refuse_change();

ALTER TABLE games_event ENABLE ALWAYS TRIGGER append_only;
"""


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]
    operations = [migrations.RunSQL(REFUSE_CHANGES)]
