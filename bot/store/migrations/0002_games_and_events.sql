ALTER TABLE fixture RENAME TO game;
ALTER TABLE seat RENAME fixture_id TO game_id;
ALTER TABLE card RENAME fixture_id TO game_id;

-- A game has any number of sides, and its outcomes are JSON: [places, score].

ALTER TABLE card RENAME TO game_message;
ALTER TABLE game_message DROP revision;
ALTER TABLE game_message ADD role TEXT NOT NULL DEFAULT 'card';
ALTER TABLE game_message ADD digest TEXT NOT NULL DEFAULT '';

ALTER TABLE game RENAME reports TO ballot;
ALTER TABLE game RENAME reporter_id TO proposer_id;
ALTER TABLE game ADD best_of INTEGER NOT NULL DEFAULT 1;
ALTER TABLE game ADD outcome TEXT;
ALTER TABLE game ADD earlier TEXT;
ALTER TABLE game ADD earlier_by INTEGER;
ALTER TABLE game ADD fix TEXT;
ALTER TABLE game ADD corrections INTEGER NOT NULL DEFAULT 0;
ALTER TABLE game ADD quarrelled INTEGER NOT NULL DEFAULT 0;
ALTER TABLE game ADD amended_by TEXT;
ALTER TABLE game ADD counted_at INTEGER;
ALTER TABLE game ADD announced TEXT;  -- What its players were last called to answer.
CREATE INDEX game_by_time ON game (ladder_id, counted_at) WHERE counted_at IS NOT NULL;

ALTER TABLE seat ADD channel_id INTEGER;
ALTER TABLE seat ADD stance TEXT;
ALTER TABLE seat ADD leaving INTEGER NOT NULL DEFAULT 0;

UPDATE seat SET
    agreed = CASE
        -- One player could cancel an accepted game, so its card must not say that both agreed.
        WHEN state = 'cancelled' AND player_id != acted_by THEN 0
        ELSE agreed AND (accepted OR NOT ballot)
    END,
    stance = CASE
        WHEN state = 'disputed' AND player_id = acted_by THEN 'against'
        WHEN confirmed AND state != 'accepted' THEN 'for'
    END,
    channel_id = coalesce(
        (SELECT channel_id FROM queue_entry q WHERE origin = 'queue' AND state = 'offered'
            AND q.player_id = seat.player_id AND q.ladder_id = game.ladder_id),
        (SELECT channel_id FROM game_message m WHERE m.game_id = id ORDER BY message_id DESC)
    )
FROM game WHERE id = game_id;

UPDATE game SET
    outcome = iif(result IS NULL, NULL, json_array(
        json(CASE result WHEN 1 THEN '[1,2]' WHEN 0 THEN '[2,1]' ELSE '[1,1]' END), score
    )),
    quarrelled = state = 'disputed',
    counted_at = iif(state = 'counted', played_at, NULL),
    announced = CASE state WHEN 'offered' THEN 'accept' WHEN 'accepted' THEN 'play'
        WHEN 'reported' THEN 'confirm' ELSE 'dispute' END || ':' || ballot,
    state = iif(state = 'counted', 'final', state);
UPDATE game SET outcome = json_array(json(m.places), m.score), played_at = m.played_at, amended_by = 'staff'
FROM match m WHERE (m.guild_id, m.number) = (game.guild_id, game.number)
    AND (m.void OR m.played_at != game.played_at OR json_array(json(m.places), m.score) != outcome);
UPDATE seat SET rating_before = NULL, rating = NULL, rd = NULL, rank = NULL
WHERE game_id IN (SELECT id FROM game WHERE amended_by IS NOT NULL OR late);

ALTER TABLE seat DROP confirmed;
ALTER TABLE game DROP accepted;
ALTER TABLE game DROP revision;
ALTER TABLE game DROP result;
ALTER TABLE game DROP score;
ALTER TABLE game DROP late;

-- A ready check is posted as any other card is.
DELETE FROM notice WHERE kind = 'pairing';
INSERT OR IGNORE INTO chore (kind, subject, guild_id, due_at)
SELECT 'card', id, guild_id, 0 FROM game WHERE origin = 'queue' AND state = 'offered';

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

-- Who took over from a merged player, whose id the log still has.
CREATE TABLE successor (
    former_id INTEGER PRIMARY KEY,
    player_id INTEGER NOT NULL REFERENCES player ON DELETE CASCADE
) STRICT;
CREATE INDEX successor_by_player ON successor (player_id);

-- A place in a queue can be renewed, and is held through a ready check.
ALTER TABLE queue_entry ADD lapses_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE queue_entry ADD held_by INTEGER REFERENCES game ON DELETE SET NULL;
ALTER TABLE queue_entry ADD unreached INTEGER NOT NULL DEFAULT 0;  -- By a ready check's card.
CREATE INDEX queue_by_game ON queue_entry (held_by);
UPDATE queue_entry SET lapses_at = joined_at + 3600, held_by = (
    SELECT id FROM seat JOIN game ON id = game_id WHERE origin = 'queue' AND state = 'offered'
        AND seat.player_id = queue_entry.player_id AND game.ladder_id = queue_entry.ladder_id
);

-- Ready checks lately declined or ignored.
CREATE TABLE queue_miss (
    player_id INTEGER NOT NULL REFERENCES player ON DELETE CASCADE,
    at INTEGER NOT NULL
) STRICT;
CREATE INDEX queue_miss_by_player ON queue_miss (player_id);
CREATE TRIGGER erase_from_queues AFTER UPDATE OF erased ON player WHEN new.erased BEGIN
    DELETE FROM queue_entry WHERE player_id = new.id;
    DELETE FROM queue_miss WHERE player_id = new.id;
END;
