BEGIN TRANSACTION;
CREATE TABLE changes (
  plan TEXT NOT NULL REFERENCES plans ON DELETE CASCADE,
  rev INTEGER NOT NULL,
  line TEXT NOT NULL,
  PRIMARY KEY (plan, rev)
) STRICT;
INSERT INTO "changes" VALUES('pe408840b',1,'{"change":{"rev":1,"at":1799072570926,"by":"agent","name":"Sample","tool":"add_room","summary":"Added Den, 4000 × 3000 mm inside, with 4 new walls.","diff":{"w1":{"before":null,"after":{"wall":{"name":"Wall 1","level":"l0","kind":"wall","from":[-2050,-1550],"to":[2050,-1550],"thickness":100,"height":2500,"source":"typed"}}},"w2":{"before":null,"after":{"wall":{"name":"Wall 2","level":"l0","kind":"wall","from":[2050,-1550],"to":[2050,1550],"thickness":100,"height":2500,"source":"typed"}}},"w3":{"before":null,"after":{"wall":{"name":"Wall 3","level":"l0","kind":"wall","from":[-2050,1550],"to":[2050,1550],"thickness":100,"height":2500,"source":"typed"}}},"w4":{"before":null,"after":{"wall":{"name":"Wall 4","level":"l0","kind":"wall","from":[-2050,-1550],"to":[-2050,1550],"thickness":100,"height":2500,"source":"typed"}}},"r5":{"before":null,"after":{"room":{"name":"Den","level":"l0","kind":null,"at":[0,0],"asleep":false}}}},"step":"edit"}}');
INSERT INTO "changes" VALUES('pe408840b',2,'{"change":{"rev":2,"at":1799072570949,"by":"agent","name":"Sample","tool":"add_item","summary":"Added Box (600 × 600 mm) in Den.","diff":{"i6":{"before":null,"after":{"item":{"name":"Box","level":"l0","kind":"box","at":[0,0],"rotation":0.0,"width":600,"depth":600,"height":900,"elevation":0}}}},"step":"edit"}}');
CREATE TABLE contents (
  plan TEXT PRIMARY KEY REFERENCES plans ON DELETE CASCADE,
  -- Goes up with every save, which must name the one that it follows.
  version INTEGER NOT NULL,
  state TEXT NOT NULL,
  text TEXT NOT NULL
) STRICT;
INSERT INTO "contents" VALUES('pe408840b',3,'{"state":{"checkpoints":{"last":1,"list":[{"number":1,"name":"Empty","rev":1,"at":1799072570937,"automatic":false,"by_person":false}]},"memory":{"tokens":[],"keys":[]}}}','{"format":"leeway-plan","version":1,"rev":2,"last_id":6,"entities":{"l0":{"level":{"name":"Entrance level","elevation":0,"height":2500}},"w1":{"wall":{"name":"Wall 1","level":"l0","kind":"wall","from":[-2050,-1550],"to":[2050,-1550],"thickness":100,"height":2500,"source":"typed"}},"w2":{"wall":{"name":"Wall 2","level":"l0","kind":"wall","from":[2050,-1550],"to":[2050,1550],"thickness":100,"height":2500,"source":"typed"}},"w3":{"wall":{"name":"Wall 3","level":"l0","kind":"wall","from":[-2050,1550],"to":[2050,1550],"thickness":100,"height":2500,"source":"typed"}},"w4":{"wall":{"name":"Wall 4","level":"l0","kind":"wall","from":[-2050,-1550],"to":[-2050,1550],"thickness":100,"height":2500,"source":"typed"}},"r5":{"room":{"name":"Den","level":"l0","kind":null,"at":[0,0],"asleep":false}},"i6":{"item":{"name":"Box","level":"l0","kind":"box","at":[0,0],"rotation":0.0,"width":600,"depth":600,"height":900,"elevation":0}}}}');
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
INSERT INTO "credentials" VALUES('k67684625','472559cf1acdc5c1b1f078830d7ae133a203c7f1bfe1e594af70ef5a0e4720fa','{"role":"owner","name":"Owner","grant":"full","plans":null}',NULL,1799072570901,NULL);
INSERT INTO "credentials" VALUES('kb56d6cab','af2bdbe1aa9b6ec1e2ade1d694f41fc71a831d0268e9891562113d8a62add1bf','{"role":"key","name":"Sample","grant":"edit","plans":null}',4102444800000,1799072570924,NULL);
CREATE TABLE plans (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  deleted INTEGER
) STRICT;
INSERT INTO "plans" VALUES('pe408840b','My home',NULL);
COMMIT;
PRAGMA user_version = 1;
