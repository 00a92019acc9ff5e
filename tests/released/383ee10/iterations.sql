BEGIN TRANSACTION;
CREATE TABLE sessions (
        id TEXT PRIMARY KEY, agent TEXT NOT NULL,
        started INTEGER NOT NULL, updated INTEGER NOT NULL,
        max_iterations INTEGER NOT NULL, circuit_breaker INTEGER NOT NULL,
        task TEXT NOT NULL, type TEXT NOT NULL, complexity TEXT NOT NULL,
        promises TEXT NOT NULL, promise_met TEXT NOT NULL, outcome TEXT);
INSERT INTO "sessions" VALUES('debedfdef7555bcb','porter',1798215692683,1798215692864,15,3,'port the café page','feature','','["DONE"]','DONE','success');
INSERT INTO "sessions" VALUES('59e470c25977e9ac','builder',1798215692356,1798215693152,15,3,'main','','','[]','','blocked');
CREATE TABLE tries (
        session TEXT NOT NULL, number INTEGER NOT NULL, at INTEGER NOT NULL,
        passed INTEGER NOT NULL, violated TEXT NOT NULL, waived TEXT NOT NULL,
        PRIMARY KEY (session, number)) WITHOUT ROWID;
INSERT INTO "tries" VALUES('59e470c25977e9ac',1,1798215692356,0,'["R1", "R4"]','[]');
INSERT INTO "tries" VALUES('debedfdef7555bcb',1,1798215692748,0,'[]','[]');
INSERT INTO "tries" VALUES('debedfdef7555bcb',2,1798215692820,1,'[]','[]');
CREATE TABLE watches (
        session TEXT PRIMARY KEY, repository TEXT NOT NULL, agent TEXT NOT NULL, ref TEXT NOT NULL,
        content TEXT NOT NULL, base TEXT, passed_files TEXT NOT NULL);
CREATE INDEX sessions_by_age ON sessions (updated);
COMMIT;
PRAGMA user_version = 1;
