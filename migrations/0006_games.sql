-- The game of a character's sheet. Empty if it has none.
ALTER TABLE characters ADD COLUMN game TEXT NOT NULL DEFAULT '';
