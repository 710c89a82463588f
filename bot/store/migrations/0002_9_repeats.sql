-- Imported matches that are void only because a merge showed them to repeat one played in Discord.
CREATE TABLE merged_repeat (
    match_id INTEGER PRIMARY KEY REFERENCES match ON DELETE CASCADE,
    original_id INTEGER NOT NULL REFERENCES match ON DELETE CASCADE
) STRICT;
CREATE INDEX merged_repeat_by_original ON merged_repeat (original_id);
CREATE TRIGGER repeat_restored AFTER UPDATE OF void ON match WHEN old.void AND NOT new.void BEGIN
    DELETE FROM merged_repeat WHERE match_id = new.id;
END;
