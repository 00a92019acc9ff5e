-- A store as format version 1 wrote it. Never edit this: later releases must open it as it is.
PRAGMA user_version = 1;
CREATE TABLE sessions (
    id TEXT PRIMARY KEY, agent TEXT NOT NULL,
    started INTEGER NOT NULL, updated INTEGER NOT NULL,
    max_iterations INTEGER NOT NULL, circuit_breaker INTEGER NOT NULL,
    task TEXT NOT NULL, type TEXT NOT NULL, complexity TEXT NOT NULL,
    promises TEXT NOT NULL, promise_met TEXT NOT NULL, outcome TEXT);
CREATE INDEX sessions_by_age ON sessions (updated);
CREATE TABLE tries (
    session TEXT NOT NULL, number INTEGER NOT NULL, at INTEGER NOT NULL,
    passed INTEGER NOT NULL, violated TEXT NOT NULL, waived TEXT NOT NULL,
    PRIMARY KEY (session, number)) WITHOUT ROWID;
CREATE TABLE watches (
    session TEXT PRIMARY KEY, repository TEXT NOT NULL, agent TEXT NOT NULL, ref TEXT NOT NULL,
    content TEXT NOT NULL, base TEXT, passed_files TEXT NOT NULL);
INSERT INTO sessions VALUES
    ('ended', 'builder', 1000, 4000, 15, 3, 'parser', 'fix', 'low', '["DONE"]', 'DONE', 'success'),
    ('by-hand', 'builder', 5000, 6000, 15, 2, '', '', '', '[]', '', NULL),
    ('watched', 'author', 7000, 7000, 15, 3, 'main', '', '', '[]', '', NULL);
INSERT INTO tries VALUES
    ('ended', 1, 2000, 0, '["R6"]', '[]'),
    ('ended', 2, 3000, 1, '[]', '["R7"]'),
    ('by-hand', 1, 6000, 0, '[]', '[]'),
    ('watched', 1, 7000, 1, '[]', '[]');
INSERT INTO watches VALUES
    ('watched', '..', 'author', 'refs/heads/main', 'digest', NULL,
     '{"empty.txt": "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391"}');
