-- Every key leads with the user, so each table can be partitioned by user_name.
-- `record` is the whole record as JSON, less its text; the columns beside it are
-- copies to read and search by. The user '' holds the server's settings and tokens.

-- seq numbers a user's newest change.
CREATE TABLE hyphel.users (user_name text COLLATE "C" PRIMARY KEY, seq bigint NOT NULL);

-- An erased user's last seq, under a hash of the name, so that no server takes a
-- later user of that name for the one that it has cached.
CREATE TABLE hyphel.erased_users (user_hash text COLLATE "C" PRIMARY KEY, seq bigint NOT NULL);

-- The users who have deleted something since the last vacuum.
CREATE TABLE hyphel.purges_due (user_hash text COLLATE "C" PRIMARY KEY, mark bigint NOT NULL);

CREATE TABLE hyphel.changes (
    user_name text COLLATE "C", seq bigint, type text NOT NULL, id text NOT NULL,
    PRIMARY KEY (user_name, seq)
);

CREATE TABLE hyphel.memories (
    user_name text COLLATE "C", id text COLLATE "C", version integer NOT NULL,
    project text NOT NULL, layer text NOT NULL, category text NOT NULL, lifecycle text NOT NULL, said_at timestamptz NOT NULL,
    content text NOT NULL, record json NOT NULL,
    PRIMARY KEY (user_name, id)
);

CREATE TABLE hyphel.memory_versions (
    user_name text COLLATE "C", id text COLLATE "C", version integer, content text NOT NULL, record json NOT NULL,
    PRIMARY KEY (user_name, id, version)
);

-- version is 0 for the current one.
CREATE TABLE hyphel.mentions (
    user_name text COLLATE "C", memory text COLLATE "C", version integer, entity text COLLATE "C",
    PRIMARY KEY (user_name, memory, version, entity)
);
CREATE INDEX ON hyphel.mentions (user_name, entity, memory);

CREATE TABLE hyphel.links (
    user_name text COLLATE "C", id text COLLATE "C", type text NOT NULL, from_id text COLLATE "C" NOT NULL, to_id text COLLATE "C" NOT NULL, record json NOT NULL,
    PRIMARY KEY (user_name, id)
);
CREATE INDEX ON hyphel.links (user_name, from_id);
CREATE INDEX ON hyphel.links (user_name, to_id);

CREATE TABLE hyphel.entities (
    user_name text COLLATE "C", id text COLLATE "C", type text NOT NULL, name text NOT NULL, record json NOT NULL,
    PRIMARY KEY (user_name, id)
);

CREATE TABLE hyphel.relations (
    user_name text COLLATE "C", id text COLLATE "C", from_id text COLLATE "C" NOT NULL, label text NOT NULL, to_id text COLLATE "C" NOT NULL, memory text COLLATE "C", record json NOT NULL,
    PRIMARY KEY (user_name, id)
);
CREATE INDEX ON hyphel.relations (user_name, from_id);
CREATE INDEX ON hyphel.relations (user_name, to_id);
CREATE INDEX ON hyphel.relations (user_name, memory);

CREATE TABLE hyphel.conversations (
    user_name text COLLATE "C", id text COLLATE "C", project text NOT NULL, last_at timestamptz NOT NULL, record json NOT NULL,
    PRIMARY KEY (user_name, id)
);

CREATE TABLE hyphel.turns (
    user_name text COLLATE "C", id text COLLATE "C", conversation text COLLATE "C" NOT NULL, position bigint NOT NULL,
    role text NOT NULL, said_at timestamptz NOT NULL, content text NOT NULL, record json NOT NULL,
    PRIMARY KEY (user_name, id)
);
CREATE INDEX ON hyphel.turns (user_name, conversation, position);

-- Proposals, jobs, tokens, audit entries and the like.
CREATE TABLE hyphel.items (
    user_name text COLLATE "C", kind text COLLATE "C", id text COLLATE "C", record json NOT NULL,
    PRIMARY KEY (user_name, kind, id)
);
CREATE INDEX items_of_work ON hyphel.items (user_name) WHERE kind IN ('job', 'uncompared');

-- What else a record is found by, as hashes: a memory's words and slug, an entity's
-- names, the memories that a turn quotes, the records that an item needs.
CREATE TABLE hyphel.lookups (
    user_name text COLLATE "C", table_name text COLLATE "C", id text COLLATE "C", key uuid,
    PRIMARY KEY (user_name, table_name, id, key)
);
CREATE INDEX ON hyphel.lookups (user_name, key);

-- value is a little-endian float32, and then a signed byte for each dimension, which it scales.
CREATE TABLE hyphel.vectors (
    user_name text COLLATE "C", id text COLLATE "C", text_hash text COLLATE "C", model text NOT NULL, value bytea NOT NULL,
    PRIMARY KEY (user_name, id, text_hash)
);

CREATE TABLE hyphel.states (
    user_name text COLLATE "C", key text COLLATE "C", value bytea NOT NULL,
    PRIMARY KEY (user_name, key)
);
