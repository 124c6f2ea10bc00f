-- Times are milliseconds since 1970.
CREATE TABLE plans (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  deleted INTEGER
) STRICT;

-- Apart from the list, which is read for every request.
CREATE TABLE contents (
  plan TEXT PRIMARY KEY REFERENCES plans ON DELETE CASCADE,
  -- Goes up with every save, which must name the one that it follows.
  version INTEGER NOT NULL,
  state TEXT NOT NULL,
  text TEXT NOT NULL
) STRICT;

CREATE TABLE changes (
  plan TEXT NOT NULL REFERENCES plans ON DELETE CASCADE,
  rev INTEGER NOT NULL,
  line TEXT NOT NULL,
  PRIMARY KEY (plan, rev)
) STRICT;

CREATE TABLE credentials (
  id TEXT PRIMARY KEY,
  -- The SHA-256 of the secret.
  hash TEXT NOT NULL UNIQUE,
  -- JSON: the role, the name, the grant and the plans.
  terms TEXT NOT NULL,
  expires INTEGER,
  last_used INTEGER,
  revoked INTEGER
) STRICT;

PRAGMA user_version = 1;
