ALTER TABLE fixture RENAME TO game;
ALTER TABLE seat RENAME fixture_id TO game_id;
ALTER TABLE card RENAME fixture_id TO game_id;
