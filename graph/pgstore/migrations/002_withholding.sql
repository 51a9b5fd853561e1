-- Format 2. A turn's record says whether it may be quoted, and which passages are withheld.
-- No table changes. The new version keeps out a server of format 1, which would show them.
COMMENT ON COLUMN hyphel.turns.content IS 'Parts may be withheld from assistants: see quoting and withheld in record.';
