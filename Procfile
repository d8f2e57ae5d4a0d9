web: bylines serve
worker: bylines worker --idle-on-sqlite
