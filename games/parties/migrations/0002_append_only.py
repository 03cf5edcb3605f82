from django.db import migrations

REFUSE_CHANGES = """
CREATE OR REPLACE FUNCTION games_event_refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION '% is append-only: % is refused', TG_TABLE_NAME, TG_OP
        USING ERRCODE = 'integrity_constraint_violation';
END $$;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON parties_event
FOR EACH STATEMENT EXECUTE FUNCTION games_event_refuse_change();

ALTER TABLE parties_event ENABLE ALWAYS TRIGGER append_only;
"""


class Migration(migrations.Migration):
    dependencies = [("parties", "0001_initial"), ("games", "0002_append_only")]
    operations = [migrations.RunSQL(REFUSE_CHANGES)]
