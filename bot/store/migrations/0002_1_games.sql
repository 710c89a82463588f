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
