"""The journal's format. Never edit a migration that has been released: add another."""

import json
from collections import defaultdict
from contextlib import closing

from sqlite_utils import Database, Migrations

from .older_formats import UNDO_MARK, Identity, format_1_uids, log_of_origins, without_undo_marks
from .pooling import pool_again

migrations = Migrations("gridwright")


@migrations()
def m001_first_format(db: Database) -> None:
    for statement in [
        """CREATE TABLE snapshots (
            id TEXT PRIMARY KEY,
            rules_id TEXT NOT NULL,
            spec TEXT NOT NULL,
            content TEXT NOT NULL
        )""",
        """CREATE TABLE imports (
            id INTEGER PRIMARY KEY,
            file TEXT NOT NULL,
            sessions INTEGER NOT NULL,
            created_at TEXT NOT NULL,
            undone_at TEXT
        )""",
        """CREATE TABLE rule_sets (
            slug TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            snapshot TEXT NOT NULL REFERENCES snapshots(id),
            note TEXT NOT NULL,
            parent TEXT REFERENCES rule_sets(slug),
            conclusion TEXT NOT NULL,
            created_at TEXT NOT NULL,
            import_id INTEGER REFERENCES imports(id)
        )""",
        """CREATE TABLE sessions (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            uid TEXT NOT NULL UNIQUE,
            version INTEGER NOT NULL,
            snapshot TEXT NOT NULL REFERENCES snapshots(id),
            rules_id TEXT NOT NULL,
            player_count INTEGER NOT NULL,
            population TEXT NOT NULL,
            source TEXT NOT NULL,
            status TEXT NOT NULL,
            practice INTEGER NOT NULL,
            played_on TEXT NOT NULL,
            minutes NUMERIC,
            first INTEGER,
            winner_recorded INTEGER NOT NULL,
            created_at TEXT NOT NULL,
            updated_at TEXT NOT NULL,
            deleted_at TEXT,
            branch_of TEXT,
            origin TEXT UNIQUE,
            import_id INTEGER REFERENCES imports(id),
            refusals TEXT NOT NULL,
            metrics_revision INTEGER NOT NULL,
            metrics TEXT NOT NULL,
            trace TEXT,
            chance TEXT,
            seed INTEGER,
            notes TEXT NOT NULL,
            extra TEXT NOT NULL,
            actions TEXT NOT NULL,
            public_actions TEXT
        )""",
        """CREATE TABLE players (
            session INTEGER NOT NULL REFERENCES sessions(id),
            seat INTEGER NOT NULL,
            name TEXT NOT NULL,
            name_key TEXT NOT NULL,
            bot TEXT,
            score NUMERIC,
            score_text TEXT,
            winner INTEGER NOT NULL,
            PRIMARY KEY (session, seat)
        )""",
        """CREATE TABLE answers (
            session INTEGER NOT NULL REFERENCES sessions(id),
            seat INTEGER NOT NULL,
            question TEXT NOT NULL,
            answer TEXT NOT NULL,
            PRIMARY KEY (session, seat, question)
        )""",
        """CREATE TABLE turn_notes (
            session INTEGER NOT NULL REFERENCES sessions(id),
            step INTEGER NOT NULL,
            turn INTEGER NOT NULL,
            text TEXT NOT NULL,
            tag TEXT,
            author TEXT,
            created_at TEXT NOT NULL
        )""",
        """CREATE TABLE links (
            token TEXT PRIMARY KEY,
            session INTEGER NOT NULL REFERENCES sessions(id),
            seat INTEGER,
            onward TEXT
        )""",
        """CREATE TABLE scenes (
            session INTEGER PRIMARY KEY REFERENCES sessions(id),
            content TEXT NOT NULL
        )""",
        "CREATE INDEX sessions_by_date ON sessions (deleted_at, played_on, id)",
        "CREATE INDEX sessions_by_rules ON sessions (rules_id, deleted_at, played_on, id)",
        "CREATE INDEX players_by_name ON players (name_key)",
        "CREATE INDEX turn_notes_by_session ON turn_notes (session)",
        "CREATE INDEX links_by_session ON links (session)",
    ]:
        db.execute(statement)


@migrations()
def m002_second_format(db: Database) -> None:
    for statement in [
        "ALTER TABLE players ADD COLUMN team TEXT",
        "ALTER TABLE players ADD COLUMN role TEXT",
        "ALTER TABLE players ADD COLUMN first_time INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE sessions ADD COLUMN together INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE sessions ADD COLUMN numbers TEXT NOT NULL DEFAULT '{}'",
        "ALTER TABLE rule_sets ADD COLUMN preset TEXT",
        "ALTER TABLE rule_sets ADD COLUMN archived INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE rule_sets ADD COLUMN former_slugs TEXT NOT NULL DEFAULT '[]'",
        "ALTER TABLE rule_sets ADD COLUMN uid TEXT",
        # Format 1 could not say that nobody won, so a finished game without a winner has an unknown result.
        """UPDATE sessions SET winner_recorded = 0
            WHERE status = 'finished' AND id NOT IN (SELECT session FROM players WHERE winner)""",
        "CREATE TABLE tweaks (key TEXT PRIMARY KEY, text TEXT NOT NULL)",
        """CREATE TABLE paper_games (
            name TEXT PRIMARY KEY,
            title TEXT NOT NULL,
            wins TEXT NOT NULL,
            created_at TEXT NOT NULL,
            import_id INTEGER REFERENCES imports(id)
        )""",
        """CREATE TABLE same_rules (
            rules_id TEXT PRIMARY KEY,
            words TEXT NOT NULL REFERENCES snapshots(id),
            coded TEXT REFERENCES snapshots(id)
        )""",
        """CREATE TABLE exploits (
            uid TEXT PRIMARY KEY,
            title TEXT NOT NULL,
            snapshot TEXT NOT NULL REFERENCES snapshots(id),
            player_count INTEGER NOT NULL,
            actions TEXT NOT NULL,
            source TEXT NOT NULL,
            population TEXT,
            session TEXT,
            removed INTEGER NOT NULL,
            created_at TEXT NOT NULL,
            import_id INTEGER REFERENCES imports(id)
        )""",
        """CREATE TABLE beliefs (
            uid TEXT PRIMARY KEY,
            snapshot TEXT NOT NULL REFERENCES snapshots(id),
            metric TEXT NOT NULL,
            players INTEGER NOT NULL,
            above REAL,
            below REAL,
            expect TEXT,
            than TEXT REFERENCES snapshots(id),
            note TEXT NOT NULL,
            test TEXT,
            removed INTEGER NOT NULL,
            created_at TEXT NOT NULL,
            import_id INTEGER REFERENCES imports(id)
        )""",
        "CREATE TABLE mappings (sheet TEXT PRIMARY KEY, hints TEXT NOT NULL)",
        """CREATE TABLE histories (
            kind TEXT NOT NULL,
            key TEXT NOT NULL,
            content TEXT NOT NULL,
            PRIMARY KEY (kind, key)
        )""",
        """CREATE TABLE rivals (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            import_id INTEGER NOT NULL REFERENCES imports(id),
            kind TEXT NOT NULL,
            key TEXT NOT NULL,
            content TEXT NOT NULL
        )""",
        """CREATE TABLE import_changes (
            import_id INTEGER NOT NULL REFERENCES imports(id),
            kind TEXT NOT NULL,
            key TEXT NOT NULL,
            before TEXT,
            after TEXT NOT NULL,
            PRIMARY KEY (import_id, kind, key)
        )""",
        "CREATE INDEX rivals_by_record ON rivals (kind, key)",
        "CREATE INDEX sessions_by_branch ON sessions (branch_of) WHERE branch_of IS NOT NULL",
        "CREATE UNIQUE INDEX rule_sets_by_uid ON rule_sets (uid)",
    ]:
        db.execute(statement)
    saved = db.execute(
        "SELECT slug, rules_id, created_at FROM rule_sets JOIN snapshots ON id = snapshot ORDER BY rule_sets.rowid"
    ).fetchall()
    for (slug, *_), uid in zip(saved, format_1_uids(saved), strict=True):
        db.execute("UPDATE rule_sets SET uid = ? WHERE slug = ?", [uid, slug])


@migrations()
def m003_third_format(db: Database) -> None:
    for statement in [
        "ALTER TABLE sessions ADD COLUMN undated INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE sessions ADD COLUMN undone INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE rule_sets ADD COLUMN undone INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE players ADD COLUMN place INTEGER",
        "ALTER TABLE paper_games ADD COLUMN removed INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE imports ADD COLUMN digest TEXT",
        "ALTER TABLE imports ADD COLUMN is_merge INTEGER NOT NULL DEFAULT 0",
        # Earlier imports set this flag on an abandoned play only to keep its scores from naming a winner.
        """UPDATE sessions SET winner_recorded = 0
            WHERE source = 'paper' AND status = 'abandoned' AND origin IS NOT NULL
            AND NOT EXISTS (SELECT 1 FROM players WHERE session = sessions.id AND winner)""",
        "CREATE TABLE holdings (import_id INTEGER PRIMARY KEY REFERENCES imports(id), sessions TEXT NOT NULL)",
        """CREATE TABLE logs (
            id TEXT PRIMARY KEY,
            file TEXT NOT NULL,
            digest TEXT,
            is_dated INTEGER NOT NULL,
            rows TEXT NOT NULL,
            import_id INTEGER REFERENCES imports(id)
        )""",
        """CREATE TABLE request_keys (
            key TEXT PRIMARY KEY,
            digest TEXT NOT NULL,
            session INTEGER NOT NULL REFERENCES sessions(id) ON DELETE CASCADE
        )""",
        """CREATE TABLE early_answers (
            session INTEGER NOT NULL REFERENCES sessions(id),
            ticket TEXT NOT NULL,
            action TEXT NOT NULL,
            PRIMARY KEY (session, ticket)
        )""",
        """CREATE TABLE questions (
            game TEXT NOT NULL,
            name TEXT NOT NULL,
            text TEXT NOT NULL,
            retired INTEGER NOT NULL,
            undone INTEGER NOT NULL,
            created_at TEXT NOT NULL,
            import_id INTEGER REFERENCES imports(id),
            PRIMARY KEY (game, name)
        )""",
        "CREATE TABLE readings (key TEXT PRIMARY KEY, content TEXT NOT NULL)",
        """CREATE TABLE arrivals (
            kind TEXT NOT NULL,
            key TEXT NOT NULL,
            import_id INTEGER NOT NULL REFERENCES imports(id),
            history TEXT NOT NULL,
            PRIMARY KEY (kind, key)
        )""",
        """INSERT OR REPLACE INTO arrivals SELECT kind, key, import_id, json_extract(after, '$[1]')
            FROM import_changes WHERE before IS NULL ORDER BY import_id""",
        "DELETE FROM import_changes WHERE before IS NULL",
        # Format 1 did not note what was changed after an import. A history that no session has makes an undo spare it.
        """INSERT OR IGNORE INTO arrivals
            SELECT 'sessions', sessions.id, import_id, '{"notes": "unknown"}'
            FROM sessions JOIN imports ON imports.id = import_id
            WHERE updated_at > imports.created_at OR sessions.id IN (SELECT session FROM answers) OR EXISTS
                (SELECT 1 FROM turn_notes WHERE session = sessions.id AND created_at > imports.created_at)""",
    ]:
        db.execute(statement)
    _take_off_undo_marks(db)
    _add_logs_of_origins(db)
    pool_again(db)


def _take_off_undo_marks(db: Database) -> None:
    for table, columns in [("sessions", "origin, deleted_at IS NOT NULL"), ("rule_sets", "NULL, archived")]:
        marked = list(map(Identity._make, db.execute(f"SELECT uid, {columns} FROM {table} ORDER BY rowid")))
        for old, new in zip(marked, without_undo_marks(marked), strict=True):
            if UNDO_MARK in old.uid:
                db.execute(f"UPDATE {table} SET uid = ?, undone = ? WHERE uid = ?", [new.uid, old.is_undone, old.uid])
                if table == "sessions":
                    db.execute("UPDATE sessions SET origin = ? WHERE uid = ?", [new.origin, new.uid])
                    db.execute("UPDATE sessions SET branch_of = ? WHERE branch_of = ?", [new.uid, old.uid])


def _add_logs_of_origins(db: Database) -> None:
    imported = defaultdict(list)
    query = "SELECT import_id, file, sessions.id, origin FROM sessions LEFT JOIN imports ON imports.id = import_id"
    for import_id, file, session_id, origin in db.execute(f"{query} ORDER BY sessions.id"):
        imported[import_id, file or ""].append((session_id, origin))
    for (import_id, file), sessions in imported.items():
        if log := log_of_origins(file, sessions):
            row = [log.id, log.file, json.dumps(log.rows), import_id]
            db.execute("INSERT INTO logs VALUES (?, ?, NULL, 0, ?, ?)", row)


def migration_names() -> set[str]:
    """The names of all the migrations that this release has."""
    with closing(Database(memory=True, execute_plugins=False)) as empty:
        return {migration.name for migration in migrations.pending(empty)}
