-- A press of Me too names its user, and forgetting one must not read everyone's presses.
CREATE INDEX presses_by_button ON presses (button);
