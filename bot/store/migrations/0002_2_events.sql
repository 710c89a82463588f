-- The log, notices and previews each hold a kind and its details in JSON.

ALTER TABLE log RENAME what TO details;
ALTER TABLE log ADD kind TEXT NOT NULL DEFAULT 'sentence';
UPDATE log SET details = json_object('text', details);

ALTER TABLE notice RENAME subject TO details;
UPDATE notice SET details = CASE kind
    WHEN 'dispute' THEN json_object(
        'game', part ->> 0, 'ballot', coalesce((SELECT ballot FROM game WHERE id = part ->> 0), 0)
    )
    WHEN 'farming' THEN json_object('winner', part ->> 0, 'loser', part ->> 1, 'since', part ->> 2)
    WHEN 'recap' THEN json_object('at', part ->> 0)
    WHEN 'podium' THEN json_object('season', part ->> 0, 'at', part ->> 1)
    WHEN 'warning' THEN json_object(
        'about', substr(details, 1, instr(details, ':') - 1),
        'subject', CAST(substr(details, instr(details, ':') + 1) AS INTEGER)
    )
END
FROM (SELECT id AS same, '[' || replace(details, ':', ',') || ']' AS part FROM notice)
WHERE id = same;

ALTER TABLE draft RENAME TO preview;
ALTER TABLE preview RENAME plan TO details;
ALTER TABLE preview ADD kind TEXT NOT NULL DEFAULT '';
UPDATE preview SET
    kind = CASE substr(details, 1, instr(details, ' ') - 1)
        WHEN 'SetVoid' THEN 'set-void'
        WHEN 'Merge' THEN 'merge'
        WHEN 'Reconfigure' THEN 'reconfigure'
        WHEN 'EndSeason' THEN 'end-season'
        WHEN 'ResumeSeason' THEN 'resume-season'
        WHEN 'UndoImport' THEN 'undo-import'
        WHEN 'PendingImport' THEN 'import'
    END,
    details = substr(details, instr(details, ' ') + 1);
UPDATE chore SET kind = 'preview' WHERE kind = 'draft';
