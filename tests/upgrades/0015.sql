PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO alembic_version VALUES('0015');
CREATE TABLE changes (
	commit_id INTEGER NOT NULL, 
	path_id INTEGER NOT NULL, 
	old_path_id INTEGER, 
	old_blob INTEGER NOT NULL, 
	new_blob INTEGER NOT NULL, 
	added INTEGER NOT NULL, 
	deleted INTEGER NOT NULL, 
	hunks VARCHAR, 
	CONSTRAINT pk_changes PRIMARY KEY (commit_id, path_id)
)
 WITHOUT ROWID

;
INSERT INTO changes VALUES(4294967296,1,NULL,0,511737699692722705,3,0,'0,0 +1,3');
INSERT INTO changes VALUES(4294967297,2,NULL,0,521706043637820454,3,0,'0,0 +1,3');
INSERT INTO changes VALUES(4294967298,3,NULL,0,1064334231142469866,3,0,'0,0 +1,3');
INSERT INTO changes VALUES(4294967299,4,NULL,0,894249342620345578,3,0,'0,0 +1,3');
INSERT INTO changes VALUES(8589934592,5,NULL,0,511737699692722705,3,0,'0,0 +1,3');
INSERT INTO changes VALUES(8589934593,6,NULL,0,521706043637820454,3,0,'0,0 +1,3');
INSERT INTO changes VALUES(12884901888,7,NULL,0,511737699692722705,3,0,'0,0 +1,3');
INSERT INTO changes VALUES(17179869184,8,NULL,0,511737699692722705,3,0,'0,0 +1,3');
INSERT INTO changes VALUES(21474836480,9,NULL,0,511737699692722705,3,0,'0,0 +1,3');
CREATE TABLE commits (
	id INTEGER NOT NULL, 
	repo_id INTEGER NOT NULL, 
	part_id INTEGER NOT NULL, 
	sha VARCHAR NOT NULL, 
	identity_id INTEGER NOT NULL, 
	authored_at INTEGER NOT NULL, 
	landed_at INTEGER NOT NULL, 
	kind VARCHAR NOT NULL, 
	added INTEGER NOT NULL, 
	deleted INTEGER NOT NULL, 
	excluded INTEGER NOT NULL, 
	flag VARCHAR, 
	signals INTEGER NOT NULL, 
	files INTEGER NOT NULL, 
	area VARCHAR NOT NULL, 
	branch VARCHAR, 
	pull_number INTEGER, 
	subject VARCHAR NOT NULL, 
	details VARCHAR NOT NULL, 
	terms VARCHAR NOT NULL, lead_id INTEGER, item_kind VARCHAR, seen_at INTEGER DEFAULT '0' NOT NULL, content INTEGER, 
	CONSTRAINT pk_commits PRIMARY KEY (id)
);
INSERT INTO commits VALUES(4294967296,1,1,'1ffeb697d308b9c19f85f2ad39c8a5beba3817a5',1,1767873600,1767873600,'feature',3,0,0,NULL,11,1,'app',NULL,NULL,'feat: add the invoice export','{"languages":{"Python":3},"skills":{"Payments":2},"paths":["app/part1.py"]}','kpayments lpython papp ppart1 sadd sexport sfeat sinvoic',NULL,NULL,0,53122992171124134);
INSERT INTO commits VALUES(4294967297,1,1,'1c672efdc4cd9d7c318c29b5a3b78e65201a90ff',1,1770897600,1770897600,'fix',3,0,0,NULL,11,1,'app',NULL,NULL,'fix: round taxes correctly','{"languages":{"Python":3},"paths":["app/part2.py"]}','lpython papp ppart2 scorrect sfix sround stax',NULL,NULL,0,70029599366195784);
INSERT INTO commits VALUES(4294967298,1,1,'acba125cf81f9e740f7c619711736e4bf5b7e5a0',3,1771588800,1771588800,'docs',3,0,0,NULL,0,1,'app',NULL,NULL,'docs: explain the scheduler','{"languages":{"Python":3},"skills":{"Documentation":2},"paths":["app/part3.py"]}','kdocumentation lpython papp ppart3 sdoc sexplain sschedul',NULL,NULL,0,26698697890599076);
INSERT INTO commits VALUES(4294967299,1,1,'e4477f094ccc77bfc03d68d18fb180a5175d3b66',2,1771675200,1771675200,'feature',3,0,0,NULL,11,1,'app',NULL,NULL,'feat: add audit trails','{"languages":{"Python":3},"paths":["app/part4.py"]}','lpython papp ppart4 sadd saudit sfeat strail',NULL,NULL,0,14449485213490240);
INSERT INTO commits VALUES(8589934592,2,2,'1533a7c845cc7feb7ed8ebd2ad63ae682a8bf868',5,1768392000,1768392000,'feature',3,0,0,NULL,11,1,'app',NULL,NULL,'feat: add dark mode','{"languages":{"Python":3},"skills":{"User interfaces":2},"paths":["app/part1.py"]}','kuserinterfaces lpython papp ppart1 sadd sdark sfeat smode',NULL,NULL,0,39528621358760951);
INSERT INTO commits VALUES(8589934593,2,2,'e4d09adb59242c95db4c55a4ab9a36b72c6ddaa6',4,1771070400,1771070400,'feature',3,0,0,NULL,11,1,'app',NULL,NULL,'feat: add a rate limiter','{"languages":{"Python":3},"skills":{"Rate limiting":2},"paths":["app/part2.py"]}','kratelimiting lpython papp ppart2 sadd sfeat slimit srate',NULL,NULL,0,3650262176769958);
INSERT INTO commits VALUES(12884901888,3,3,'7efb1a05fb27db29ccb8e416a4ac17c6d0ca7071',1,1770724800,1770724800,'feature',3,0,0,NULL,11,1,'app',NULL,NULL,'feat: rotate the signing keys','{"languages":{"Python":3},"paths":["app/part1.py"]}','lpython papp ppart1 sfeat skey srotat ssign',NULL,NULL,0,25624630471131062);
INSERT INTO commits VALUES(17179869184,4,5,'7efb1a05fb27db29ccb8e416a4ac17c6d0ca7071',1,1770724800,1770724800,'feature',3,0,0,NULL,11,1,'app',NULL,NULL,'feat: rotate the signing keys','{"languages":{"Python":3},"paths":["app/part1.py"]}','lpython papp ppart1 sfeat skey srotat ssign',NULL,NULL,0,25624630471131062);
INSERT INTO commits VALUES(21474836480,5,6,'aa7454edd65622bbf01404f74d637c49a35c1d99',1,1770811200,1770811200,'feature',3,0,0,NULL,11,1,'app',NULL,NULL,'feat: price the takeover','{"languages":{"Python":3},"paths":["app/part1.py"]}','lpython papp ppart1 sfeat sprice stakeov',NULL,NULL,0,70407577378477187);
CREATE TABLE decisions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	action VARCHAR NOT NULL, 
	identities VARCHAR NOT NULL, 
	others VARCHAR NOT NULL, 
	value VARCHAR NOT NULL, 
	made_by VARCHAR NOT NULL, 
	made_at INTEGER NOT NULL, 
	undone_at INTEGER
);
INSERT INTO decisions VALUES(1,'merge','[4]','[3]','','U00000004',1768910400,NULL);
INSERT INTO decisions VALUES(2,'rename','[5]','[5]','Carmen Vega','U00000003',1768910400,NULL);
INSERT INTO decisions VALUES(3,'hide','[2]','[2]','Quentin Marsh','U00000009',1768910400,NULL);
CREATE TABLE identities (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR NOT NULL, 
	email VARCHAR NOT NULL, 
	address VARCHAR NOT NULL, 
	organisation VARCHAR, 
	person_id INTEGER, 
	account_id INTEGER, 
	account_login VARCHAR, account_forge VARCHAR, 
	CONSTRAINT uq_identities_email_name UNIQUE (email, name)
);
INSERT INTO identities VALUES(1,'Ada Lindgren','ada@fictional-works.com','ada@fictional-works.com','fictional-works.com',1,NULL,NULL,NULL);
INSERT INTO identities VALUES(2,'Quentin Marsh','quentin@fictional-works.com','quentin@fictional-works.com','fictional-works.com',2,NULL,NULL,NULL);
INSERT INTO identities VALUES(3,'nightowl','owl77@elsewhere.example.org','owl77@elsewhere.example.org',NULL,3,NULL,NULL,NULL);
INSERT INTO identities VALUES(4,'Boris Okonkwo','boris@fictional-works.com','boris@fictional-works.com','fictional-works.com',3,NULL,NULL,NULL);
INSERT INTO identities VALUES(5,'Carmen Villalobos','carmen@fictional-works.com','carmen@fictional-works.com','fictional-works.com',5,NULL,NULL,NULL);
CREATE TABLE links (
	commit_id INTEGER NOT NULL, 
	target_id INTEGER NOT NULL, 
	relation VARCHAR NOT NULL, 
	CONSTRAINT pk_links PRIMARY KEY (commit_id, target_id, relation)
)
 WITHOUT ROWID

;
CREATE TABLE markers (
	name VARCHAR NOT NULL, 
	value VARCHAR NOT NULL, 
	CONSTRAINT pk_markers PRIMARY KEY (name)
);
INSERT INTO markers VALUES('timezone','UTC');
INSERT INTO markers VALUES('people_revision','8');
INSERT INTO markers VALUES('directory','b345b534dfc87845');
INSERT INTO markers VALUES('teams','b691526e8e4b3783');
CREATE TABLE members (
	id VARCHAR NOT NULL, 
	email VARCHAR NOT NULL, 
	handle VARCHAR NOT NULL, 
	gone BOOLEAN NOT NULL, 
	CONSTRAINT pk_members PRIMARY KEY (id)
);
INSERT INTO members VALUES('U00000001','ada@fictional-works.com','ada',0);
INSERT INTO members VALUES('U00000002','boris@fictional-works.com','boris.okonkwo',0);
INSERT INTO members VALUES('U00000003','carmen@fictional-works.com','carmen.villalobos',0);
INSERT INTO members VALUES('U00000004','dana@fictional-works.com','dana.whitlock',0);
INSERT INTO members VALUES('U00000005','emil@fictional-works.com','emil.sandoval',0);
INSERT INTO members VALUES('U00000009','quentin@fictional-works.com','quentin.marsh',0);
CREATE TABLE pages (
	identity_id INTEGER NOT NULL, 
	repos VARCHAR NOT NULL, 
	page VARCHAR NOT NULL, 
	CONSTRAINT pk_pages PRIMARY KEY (identity_id, repos)
);
CREATE TABLE people (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR NOT NULL, 
	renamed BOOLEAN NOT NULL, 
	bot BOOLEAN NOT NULL, 
	hidden BOOLEAN NOT NULL
, revision INTEGER DEFAULT '0' NOT NULL);
INSERT INTO people VALUES(1,'Ada Lindgren',0,0,0,8);
INSERT INTO people VALUES(2,'Quentin Marsh',0,0,1,8);
INSERT INTO people VALUES(3,'Boris Okonkwo',0,0,0,8);
INSERT INTO people VALUES(5,'Carmen Vega',1,0,0,8);
CREATE TABLE repos (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR NOT NULL, 
	source VARCHAR NOT NULL, 
	branch VARCHAR, 
	folders VARCHAR NOT NULL, 
	channel VARCHAR, 
	url VARCHAR, 
	read_branch VARCHAR, 
	head VARCHAR, 
	progress INTEGER NOT NULL, 
	setup VARCHAR NOT NULL, 
	recipe VARCHAR NOT NULL, 
	objects VARCHAR NOT NULL, 
	synced_at INTEGER, 
	attempted_at INTEGER, 
	error VARCHAR, seen_at INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT uq_repos_name UNIQUE (name)
);
INSERT INTO repos VALUES(1,'acme/api','/srv/git/api.git',NULL,'[]',NULL,NULL,'main','e4477f094ccc77bfc03d68d18fb180a5175d3b66',4,'1474d2787927a7ea','be2501143051651d','1b1ac06c7dd3fc96',1772539200,1772539200,NULL,1772539200);
INSERT INTO repos VALUES(2,'acme/web','/srv/git/web.git',NULL,'[]',NULL,NULL,'main','e4d09adb59242c95db4c55a4ab9a36b72c6ddaa6',2,'1474d2787927a7ea','be2501143051651d','eed9e15bde5787b0',1772539200,1772539200,NULL,1772539200);
INSERT INTO repos VALUES(3,'acme/vault','/srv/git/vault.git',NULL,'[]','C00000007',NULL,'main','7efb1a05fb27db29ccb8e416a4ac17c6d0ca7071',1,'1474d2787927a7ea','be2501143051651d','1e130912139a6bf5',1768910400,1768910400,NULL,0);
INSERT INTO repos VALUES(4,'acme/fork','/srv/git/fork.git',NULL,'[]',NULL,NULL,'main','7efb1a05fb27db29ccb8e416a4ac17c6d0ca7071',1,'1474d2787927a7ea','be2501143051651d','90dee0608542a9a2',1772539200,1772539200,NULL,1772539200);
INSERT INTO repos VALUES(5,'acme/merger','/srv/git/merger.git',NULL,'[]','held',NULL,'main','aa7454edd65622bbf01404f74d637c49a35c1d99',1,'1474d2787927a7ea','be2501143051651d','29e0ac7e322d9aec',1768910400,1768910400,NULL,0);
CREATE TABLE ties (
	commit_id INTEGER NOT NULL, 
	bond VARCHAR NOT NULL, 
	identity_id INTEGER NOT NULL, 
	path_id INTEGER, 
	CONSTRAINT pk_ties PRIMARY KEY (commit_id, bond, identity_id)
)
 WITHOUT ROWID

;
CREATE TABLE appearances (
	repo_id INTEGER NOT NULL, 
	identity_id INTEGER NOT NULL, 
	commits INTEGER NOT NULL, 
	last_at INTEGER NOT NULL, 
	mapped_name VARCHAR, 
	mapped_email VARCHAR, 
	CONSTRAINT pk_appearances PRIMARY KEY (repo_id, identity_id), 
	CONSTRAINT fk_appearances_repo_id FOREIGN KEY(repo_id) REFERENCES repos (id) ON DELETE CASCADE
);
INSERT INTO appearances VALUES(1,3,1,1771588800,NULL,NULL);
INSERT INTO appearances VALUES(1,1,2,1770897600,NULL,NULL);
INSERT INTO appearances VALUES(1,2,1,1771675200,NULL,NULL);
INSERT INTO appearances VALUES(2,4,1,1771070400,NULL,NULL);
INSERT INTO appearances VALUES(2,5,1,1768392000,NULL,NULL);
INSERT INTO appearances VALUES(3,1,1,1770724800,NULL,NULL);
INSERT INTO appearances VALUES(4,1,1,1770724800,NULL,NULL);
INSERT INTO appearances VALUES(5,1,1,1770811200,NULL,NULL);
CREATE TABLE parts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	repo_id INTEGER NOT NULL, 
	earlier VARCHAR NOT NULL, 
	CONSTRAINT fk_parts_repo_id FOREIGN KEY(repo_id) REFERENCES repos (id) ON DELETE CASCADE, 
	CONSTRAINT uq_parts_repo_id_earlier UNIQUE (repo_id, earlier)
);
INSERT INTO parts VALUES(1,1,'');
INSERT INTO parts VALUES(2,2,'');
INSERT INTO parts VALUES(3,3,'');
INSERT INTO parts VALUES(4,4,'');
INSERT INTO parts VALUES(5,4,'3');
INSERT INTO parts VALUES(6,5,'');
CREATE TABLE paths (
	id INTEGER NOT NULL, 
	repo_id INTEGER NOT NULL, 
	path VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	CONSTRAINT pk_paths PRIMARY KEY (id), 
	CONSTRAINT fk_paths_repo_id FOREIGN KEY(repo_id) REFERENCES repos (id) ON DELETE CASCADE, 
	CONSTRAINT uq_paths_repo_id_path UNIQUE (repo_id, path)
);
INSERT INTO paths VALUES(1,1,'app/part1.py','part1.py');
INSERT INTO paths VALUES(2,1,'app/part2.py','part2.py');
INSERT INTO paths VALUES(3,1,'app/part3.py','part3.py');
INSERT INTO paths VALUES(4,1,'app/part4.py','part4.py');
INSERT INTO paths VALUES(5,2,'app/part1.py','part1.py');
INSERT INTO paths VALUES(6,2,'app/part2.py','part2.py');
INSERT INTO paths VALUES(7,3,'app/part1.py','part1.py');
INSERT INTO paths VALUES(8,4,'app/part1.py','part1.py');
INSERT INTO paths VALUES(9,5,'app/part1.py','part1.py');
CREATE TABLE pull_commits (
	repo_id INTEGER NOT NULL, 
	sha VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	CONSTRAINT pk_pull_commits PRIMARY KEY (repo_id, sha), 
	CONSTRAINT fk_pull_commits_repo_id FOREIGN KEY(repo_id) REFERENCES repos (id) ON DELETE CASCADE
);
CREATE TABLE pulls (
	repo_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	title VARCHAR NOT NULL, 
	kind VARCHAR, 
	identity_id INTEGER, why VARCHAR DEFAULT '' NOT NULL, 
	CONSTRAINT pk_pulls PRIMARY KEY (repo_id, number), 
	CONSTRAINT fk_pulls_repo_id FOREIGN KEY(repo_id) REFERENCES repos (id) ON DELETE CASCADE
);
CREATE TABLE reviews (
	repo_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	identity_id INTEGER NOT NULL, 
	at INTEGER NOT NULL, 
	CONSTRAINT pk_reviews PRIMARY KEY (repo_id, number, identity_id), 
	CONSTRAINT fk_reviews_repo_id FOREIGN KEY(repo_id) REFERENCES repos (id) ON DELETE CASCADE
);
CREATE TABLE stale (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	repo_id INTEGER NOT NULL, 
	month VARCHAR NOT NULL, 
	CONSTRAINT fk_stale_repo_id FOREIGN KEY(repo_id) REFERENCES repos (id) ON DELETE CASCADE
);
CREATE TABLE tags (
	repo_id INTEGER NOT NULL, 
	name VARCHAR NOT NULL, 
	at INTEGER NOT NULL, 
	CONSTRAINT pk_tags PRIMARY KEY (repo_id, name), 
	CONSTRAINT fk_tags_repo_id FOREIGN KEY(repo_id) REFERENCES repos (id) ON DELETE CASCADE
);
CREATE TABLE rollups (
	part_id INTEGER NOT NULL, 
	month VARCHAR NOT NULL, 
	person_id INTEGER NOT NULL, 
	commits INTEGER NOT NULL, 
	coauthored INTEGER NOT NULL, 
	reviews INTEGER NOT NULL, 
	features INTEGER NOT NULL, 
	fixes INTEGER NOT NULL, 
	upkeep INTEGER NOT NULL, 
	added INTEGER NOT NULL, 
	deleted INTEGER NOT NULL, 
	first_at INTEGER, 
	last_at INTEGER, 
	first_landed INTEGER, 
	facets VARCHAR NOT NULL, 
	CONSTRAINT pk_rollups PRIMARY KEY (part_id, month, person_id), 
	CONSTRAINT fk_rollups_part_id FOREIGN KEY(part_id) REFERENCES parts (id) ON DELETE CASCADE
);
INSERT INTO rollups VALUES(1,'2026-01',1,1,0,0,1,0,0,3,0,1767873600,1767873600,1767873600,'{"area":{"app":1},"signals":{"11":1},"identity":{"1":1},"language":{"Python":3},"skill":{"Payments":1},"skill_score":{"Payments":547943558},"kind":{"feature":1}}');
INSERT INTO rollups VALUES(1,'2026-01',0,1,0,0,1,0,0,3,0,1767873600,1767873600,1767873600,'{"area":{"app":1},"signals":{"11":1},"language":{"Python":3},"skill":{"Payments":1},"skill_score":{"Payments":547943558},"kind":{"feature":1}}');
INSERT INTO rollups VALUES(1,'2026-02',1,1,0,0,0,1,0,3,0,1770897600,1770897600,1770897600,'{"area":{"app":1},"signals":{"11":1},"identity":{"1":1},"language":{"Python":3},"kind":{"fix":1}}');
INSERT INTO rollups VALUES(1,'2026-02',3,1,0,0,0,0,1,3,0,1771588800,1771588800,1771588800,'{"area":{"app":1},"signals":{"0":1},"identity":{"3":1},"language":{"Python":3},"skill":{"Documentation":1},"skill_score":{"Documentation":570778662},"kind":{"docs":1}}');
INSERT INTO rollups VALUES(1,'2026-02',2,1,0,0,1,0,0,3,0,1771675200,1771675200,1771675200,'{"area":{"app":1},"signals":{"11":1},"identity":{"2":1},"language":{"Python":3},"kind":{"feature":1}}');
INSERT INTO rollups VALUES(1,'2026-02',0,3,0,0,1,1,1,9,0,1770897600,1771675200,1770897600,'{"area":{"app":3},"signals":{"11":2,"0":1},"language":{"Python":9},"kind":{"fix":1,"docs":1,"feature":1},"skill":{"Documentation":1},"skill_score":{"Documentation":570778662}}');
INSERT INTO rollups VALUES(1,'',1,2,0,0,1,1,0,6,0,1767873600,1770897600,1767873600,'{"area":{"app":2},"signals":{"11":2},"identity":{"1":2},"language":{"Python":6},"skill":{"Payments":1},"skill_score":{"Payments":547943558},"kind":{"feature":1,"fix":1}}');
INSERT INTO rollups VALUES(1,'',0,4,0,0,2,1,1,12,0,1767873600,1771675200,1767873600,'{"area":{"app":4},"signals":{"11":3,"0":1},"language":{"Python":12},"skill":{"Payments":1,"Documentation":1},"skill_score":{"Payments":547943558,"Documentation":570778662},"kind":{"feature":2,"fix":1,"docs":1}}');
INSERT INTO rollups VALUES(1,'',3,1,0,0,0,0,1,3,0,1771588800,1771588800,1771588800,'{"area":{"app":1},"signals":{"0":1},"identity":{"3":1},"language":{"Python":3},"skill":{"Documentation":1},"skill_score":{"Documentation":570778662},"kind":{"docs":1}}');
INSERT INTO rollups VALUES(1,'',2,1,0,0,1,0,0,3,0,1771675200,1771675200,1771675200,'{"area":{"app":1},"signals":{"11":1},"identity":{"2":1},"language":{"Python":3},"kind":{"feature":1}}');
INSERT INTO rollups VALUES(2,'2026-01',5,1,0,0,1,0,0,3,0,1768392000,1768392000,1768392000,'{"area":{"app":1},"signals":{"11":1},"identity":{"5":1},"language":{"Python":3},"skill":{"User interfaces":1},"skill_score":{"User interfaces":551074156},"kind":{"feature":1}}');
INSERT INTO rollups VALUES(2,'2026-01',0,1,0,0,1,0,0,3,0,1768392000,1768392000,1768392000,'{"area":{"app":1},"signals":{"11":1},"language":{"Python":3},"skill":{"User interfaces":1},"skill_score":{"User interfaces":551074156},"kind":{"feature":1}}');
INSERT INTO rollups VALUES(2,'',5,1,0,0,1,0,0,3,0,1768392000,1768392000,1768392000,'{"area":{"app":1},"signals":{"11":1},"identity":{"5":1},"language":{"Python":3},"skill":{"User interfaces":1},"skill_score":{"User interfaces":551074156},"kind":{"feature":1}}');
INSERT INTO rollups VALUES(3,'2026-02',1,1,0,0,1,0,0,3,0,1770724800,1770724800,1770724800,'{"area":{"app":1},"signals":{"11":1},"identity":{"1":1},"language":{"Python":3},"kind":{"feature":1}}');
INSERT INTO rollups VALUES(3,'2026-02',0,1,0,0,1,0,0,3,0,1770724800,1770724800,1770724800,'{"area":{"app":1},"signals":{"11":1},"language":{"Python":3},"kind":{"feature":1}}');
INSERT INTO rollups VALUES(3,'',1,1,0,0,1,0,0,3,0,1770724800,1770724800,1770724800,'{"area":{"app":1},"signals":{"11":1},"identity":{"1":1},"language":{"Python":3},"kind":{"feature":1}}');
INSERT INTO rollups VALUES(3,'',0,1,0,0,1,0,0,3,0,1770724800,1770724800,1770724800,'{"area":{"app":1},"signals":{"11":1},"language":{"Python":3},"kind":{"feature":1}}');
INSERT INTO rollups VALUES(5,'2026-02',1,1,0,0,1,0,0,3,0,1770724800,1770724800,1770724800,'{"area":{"app":1},"signals":{"11":1},"identity":{"1":1},"language":{"Python":3},"kind":{"feature":1}}');
INSERT INTO rollups VALUES(5,'2026-02',0,1,0,0,1,0,0,3,0,1770724800,1770724800,1770724800,'{"area":{"app":1},"signals":{"11":1},"language":{"Python":3},"kind":{"feature":1}}');
INSERT INTO rollups VALUES(5,'',1,1,0,0,1,0,0,3,0,1770724800,1770724800,1770724800,'{"area":{"app":1},"signals":{"11":1},"identity":{"1":1},"language":{"Python":3},"kind":{"feature":1}}');
INSERT INTO rollups VALUES(5,'',0,1,0,0,1,0,0,3,0,1770724800,1770724800,1770724800,'{"area":{"app":1},"signals":{"11":1},"language":{"Python":3},"kind":{"feature":1}}');
INSERT INTO rollups VALUES(6,'2026-02',1,1,0,0,1,0,0,3,0,1770811200,1770811200,1770811200,'{"area":{"app":1},"signals":{"11":1},"identity":{"1":1},"language":{"Python":3},"kind":{"feature":1}}');
INSERT INTO rollups VALUES(6,'2026-02',0,1,0,0,1,0,0,3,0,1770811200,1770811200,1770811200,'{"area":{"app":1},"signals":{"11":1},"language":{"Python":3},"kind":{"feature":1}}');
INSERT INTO rollups VALUES(6,'',1,1,0,0,1,0,0,3,0,1770811200,1770811200,1770811200,'{"area":{"app":1},"signals":{"11":1},"identity":{"1":1},"language":{"Python":3},"kind":{"feature":1}}');
INSERT INTO rollups VALUES(6,'',0,1,0,0,1,0,0,3,0,1770811200,1770811200,1770811200,'{"area":{"app":1},"signals":{"11":1},"language":{"Python":3},"kind":{"feature":1}}');
INSERT INTO rollups VALUES(2,'2026-02',3,1,0,0,1,0,0,3,0,1771070400,1771070400,1771070400,'{"area":{"app":1},"signals":{"11":1},"identity":{"4":1},"language":{"Python":3},"skill":{"Rate limiting":1},"skill_score":{"Rate limiting":567536124},"kind":{"feature":1}}');
INSERT INTO rollups VALUES(2,'2026-02',0,1,0,0,1,0,0,3,0,1771070400,1771070400,1771070400,'{"area":{"app":1},"signals":{"11":1},"language":{"Python":3},"skill":{"Rate limiting":1},"skill_score":{"Rate limiting":567536124},"kind":{"feature":1}}');
INSERT INTO rollups VALUES(2,'',3,1,0,0,1,0,0,3,0,1771070400,1771070400,1771070400,'{"area":{"app":1},"signals":{"11":1},"identity":{"4":1},"language":{"Python":3},"skill":{"Rate limiting":1},"skill_score":{"Rate limiting":567536124},"kind":{"feature":1}}');
INSERT INTO rollups VALUES(2,'',0,2,0,0,2,0,0,6,0,1768392000,1771070400,1768392000,'{"area":{"app":2},"signals":{"11":2},"language":{"Python":6},"skill":{"User interfaces":1,"Rate limiting":1},"skill_score":{"User interfaces":551074156,"Rate limiting":567536124},"kind":{"feature":2}}');
CREATE TABLE work_items (
	part_id INTEGER NOT NULL, 
	month VARCHAR NOT NULL, 
	commit_id INTEGER NOT NULL, 
	person_id INTEGER NOT NULL, 
	authored_at INTEGER NOT NULL, 
	landed_at INTEGER NOT NULL, 
	kind VARCHAR NOT NULL, 
	commits INTEGER NOT NULL, 
	lines INTEGER NOT NULL, 
	weight FLOAT NOT NULL, 
	sha VARCHAR NOT NULL, 
	pull_number INTEGER, 
	area VARCHAR NOT NULL, 
	title VARCHAR NOT NULL, about VARCHAR DEFAULT '[]' NOT NULL, 
	CONSTRAINT pk_work_items PRIMARY KEY (part_id, month, commit_id), 
	CONSTRAINT fk_work_items_part_id FOREIGN KEY(part_id) REFERENCES parts (id) ON DELETE CASCADE
);
INSERT INTO work_items VALUES(1,'2026-01',4294967296,1,1767873600,1767873600,'feature',1,3,1.8580000000000000959,'1ffeb697d308b9c19f85f2ad39c8a5beba3817a5',NULL,'app','add the invoice export','[[],"",["app/part1.py"],[]]');
INSERT INTO work_items VALUES(1,'2026-02',4294967297,1,1770897600,1770897600,'fix',1,3,1.3930000000000000159,'1c672efdc4cd9d7c318c29b5a3b78e65201a90ff',NULL,'app','round taxes correctly','[[],"",["app/part2.py"],[]]');
INSERT INTO work_items VALUES(1,'2026-02',4294967298,3,1771588800,1771588800,'docs',1,3,0.40600000000000002753,'acba125cf81f9e740f7c619711736e4bf5b7e5a0',NULL,'app','explain the scheduler','[[],"",["app/part3.py"],[]]');
INSERT INTO work_items VALUES(1,'2026-02',4294967299,2,1771675200,1771675200,'feature',1,3,1.8580000000000000959,'e4477f094ccc77bfc03d68d18fb180a5175d3b66',NULL,'app','add audit trails','[[],"",["app/part4.py"],[]]');
INSERT INTO work_items VALUES(2,'2026-01',8589934592,5,1768392000,1768392000,'feature',1,3,1.8580000000000000959,'1533a7c845cc7feb7ed8ebd2ad63ae682a8bf868',NULL,'app','add dark mode','[[],"",["app/part1.py"],[]]');
INSERT INTO work_items VALUES(3,'2026-02',12884901888,1,1770724800,1770724800,'feature',1,3,1.8580000000000000959,'7efb1a05fb27db29ccb8e416a4ac17c6d0ca7071',NULL,'app','rotate the signing keys','[[],"",["app/part1.py"],[]]');
INSERT INTO work_items VALUES(5,'2026-02',17179869184,1,1770724800,1770724800,'feature',1,3,1.8580000000000000959,'7efb1a05fb27db29ccb8e416a4ac17c6d0ca7071',NULL,'app','rotate the signing keys','[[],"",["app/part1.py"],[]]');
INSERT INTO work_items VALUES(6,'2026-02',21474836480,1,1770811200,1770811200,'feature',1,3,1.8580000000000000959,'aa7454edd65622bbf01404f74d637c49a35c1d99',NULL,'app','price the takeover','[[],"",["app/part1.py"],[]]');
INSERT INTO work_items VALUES(2,'2026-02',8589934593,3,1771070400,1771070400,'feature',1,3,1.8580000000000000959,'e4d09adb59242c95db4c55a4ab9a36b72c6ddaa6',NULL,'app','add a rate limiter','[[],"",["app/part2.py"],[]]');
PRAGMA writable_schema=ON;
INSERT INTO sqlite_schema(type,name,tbl_name,rootpage,sql)VALUES('table','commit_terms','commit_terms',0,'CREATE VIRTUAL TABLE commit_terms USING fts5(terms, content=commits, content_rowid=id, tokenize=ascii, detail=none, columnsize=0)');
CREATE TABLE IF NOT EXISTS 'commit_terms_data'(id INTEGER PRIMARY KEY, block BLOB);
INSERT INTO commit_terms_data VALUES(1,X'0941');
INSERT INTO commit_terms_data VALUES(10,X'000000000105050005010101020101030101040101050101');
INSERT INTO commit_terms_data VALUES(137438953473,X'000001030f306b646f63756d656e746174696f6e908080800202087061796d656e7473908080800001076c707974686f6e9080808000010101010470617070908080800001010102057061727431908080800006013290808080010601339080808002060134908080800301047361646490808080000303047564697490808080030207636f727265637490808080010203646f63908080800202076578706c61696e908080800205036f727490808080000204666561749080808000030302697890808080010206696e766f696390808080000205726f756e64908080800102077363686564756c90808080020203746178908080800103047261696c908080800304150f110e0c0808080c0b0e0a0e0a0c090d0c0e0a');
INSERT INTO commit_terms_data VALUES(274877906945,X'000000a10e306b726174656c696d6974696e67a080808001020e75736572696e7465726661636573a08080800001076c707974686f6ea08080800001010470617070a0808080000102057061727431a080808000060132a080808001010473616464a0808080000102046461726ba080808000020466656174a0808080000102056c696d6974a08080800102046d6f6465a080808000020472617465a0808080010414150f0c0c080c0b0c0c0b');
INSERT INTO commit_terms_data VALUES(412316860417,X'0000005608306c707974686f6eb080808000010470617070b08080800002057061727431b08080800001057366656174b08080800002036b6579b0808080000205726f746174b08080800002047369676eb080808000040e0b0c0c0a0c');
INSERT INTO commit_terms_data VALUES(549755813889,X'0000005608306c707974686f6ec080808000010470617070c08080800002057061727431c08080800001057366656174c08080800002036b6579c0808080000205726f746174c08080800002047369676ec080808000040e0b0c0c0a0c');
INSERT INTO commit_terms_data VALUES(687194767361,X'0000004e08306c707974686f6ed080808000010470617070d08080800002057061727431d08080800001057366656174d08080800002057072696365d080808000020674616b656f76d080808000040e0b0c0c0c');
CREATE TABLE IF NOT EXISTS 'commit_terms_idx'(segid, term, pgno, PRIMARY KEY(segid, term)) WITHOUT ROWID;
INSERT INTO commit_terms_idx VALUES(1,X'',2);
INSERT INTO commit_terms_idx VALUES(2,X'',2);
INSERT INTO commit_terms_idx VALUES(3,X'',2);
INSERT INTO commit_terms_idx VALUES(4,X'',2);
INSERT INTO commit_terms_idx VALUES(5,X'',2);
CREATE TABLE IF NOT EXISTS 'commit_terms_config'(k PRIMARY KEY, v) WITHOUT ROWID;
INSERT INTO commit_terms_config VALUES('version',4);
CREATE TABLE admins (
	id VARCHAR NOT NULL, 
	CONSTRAINT pk_admins PRIMARY KEY (id)
);
INSERT INTO admins VALUES('U00000004');
CREATE TABLE claims (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	user_id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	email VARCHAR NOT NULL, 
	wanted VARCHAR NOT NULL, 
	made_at INTEGER NOT NULL, 
	decided_by VARCHAR, 
	decided_at INTEGER
);
INSERT INTO claims VALUES(1,'U00000005','Emil Sandoval','emil@fictional-works.com','emil@home.example.org',1772539231,NULL,NULL);
CREATE TABLE conversations (
	user_id VARCHAR NOT NULL, 
	place VARCHAR NOT NULL, 
	question VARCHAR NOT NULL, 
	at INTEGER NOT NULL, 
	CONSTRAINT pk_conversations PRIMARY KEY (user_id, place)
);
INSERT INTO conversations VALUES('U00000004','C00000006','{"i":"experts","t":"invoices","o":{"p":[3]}}',1772539231);
CREATE TABLE handled (
	"key" VARCHAR NOT NULL, 
	at INTEGER NOT NULL, 
	CONSTRAINT pk_handled PRIMARY KEY ("key")
);
INSERT INTO handled VALUES('Ev00000012',1768910400);
INSERT INTO handled VALUES('Ev00000013',1768910400);
INSERT INTO handled VALUES('Ev00000016',1768910400);
INSERT INTO handled VALUES('Ev00000023',1772539231);
INSERT INTO handled VALUES('Ev00000036',1772539231);
CREATE TABLE deliveries (
	id VARCHAR NOT NULL, 
	channel VARCHAR NOT NULL, 
	first_day VARCHAR NOT NULL, 
	last_day VARCHAR NOT NULL, 
	claimed_at FLOAT NOT NULL, 
	messages VARCHAR NOT NULL, 
	disclosure VARCHAR NOT NULL, 
	posted INTEGER NOT NULL, 
	thread VARCHAR, 
	doubt_at FLOAT, 
	finished_at FLOAT, 
	held BOOLEAN NOT NULL, 
	problem VARCHAR, 
	failures INTEGER NOT NULL, 
	retry_at FLOAT NOT NULL, seen VARCHAR DEFAULT 'null' NOT NULL, figures VARCHAR DEFAULT 'null' NOT NULL, 
	CONSTRAINT pk_deliveries PRIMARY KEY (id), 
	CONSTRAINT uq_deliveries_channel_first_day_last_day UNIQUE (channel, first_day, last_day)
);
INSERT INTO deliveries VALUES('01e636f5958d8865','C00000006','2026-01-01','2026-01-31',1769947200.0,'[]','3d4af8c83645336d3c84bba053c0aa8a265d90b9e73faa1390c7902679d660f6',2,'1769947203.117563',NULL,1769947204.1284446716,0,NULL,0,0.0,'{"1":1769947200,"2":1769947200,"3":0,"4":1769947200,"5":0}','[2,2,2,0]');
INSERT INTO deliveries VALUES('85dd7bec6fcd4242','C00000006','2026-02-01','2026-02-28',1772539200.0,'[]','3d4af8c83645336d3c84bba053c0aa8a265d90b9e73faa1390c7902679d660f6',2,'1772539203.116365',NULL,1772539204.1275138854,0,NULL,0,0.0,'{"1":1772539200,"2":1772539200,"3":0,"4":1772539200,"5":0}','[5,3,3,1]');
INSERT INTO deliveries VALUES('3a96c8b5ba563187','C00000008','2026-02-23','2026-03-01',1772539200.0,'[]','3d4af8c83645336d3c84bba053c0aa8a265d90b9e73faa1390c7902679d660f6',1,'1772539200.081701',NULL,1772539200.0823543071,0,NULL,0,0.0,'{"1":1772539200,"2":1772539200,"3":0,"4":1772539200,"5":0}','[0,0,0,0]');
CREATE TABLE notices (
	id VARCHAR NOT NULL, 
	owner VARCHAR NOT NULL, 
	for_admin BOOLEAN NOT NULL, 
	text VARCHAR NOT NULL, 
	retry_at FLOAT NOT NULL, 
	CONSTRAINT pk_notices PRIMARY KEY (id)
);
CREATE TABLE subscriptions (
	channel VARCHAR NOT NULL, 
	label VARCHAR NOT NULL, 
	owner VARCHAR NOT NULL, 
	scope VARCHAR NOT NULL, 
	schedule VARCHAR NOT NULL, 
	first_day VARCHAR NOT NULL, 
	last_day VARCHAR NOT NULL, 
	may_be_shared BOOLEAN NOT NULL, 
	paused VARCHAR, 
	ready_at FLOAT NOT NULL, 
	CONSTRAINT pk_subscriptions PRIMARY KEY (channel)
);
INSERT INTO subscriptions VALUES('C00000006','#team','U00000001','{"repos":[],"patterns":[],"identities":[],"teams":[],"paths":[],"topic":null,"kinds":[],"without":null}','{"weekday":null,"day":1,"at":"09:00:00","zone":null}','2026-03-01','2026-03-31',0,NULL,1772539205.1279597281);
INSERT INTO subscriptions VALUES('C00000008','#web','U00000002','{"repos":[[2,"acme/web"]],"patterns":[],"identities":[3,4],"teams":[],"paths":[],"topic":null,"kinds":[],"without":null}','{"weekday":0,"day":1,"at":"09:00:00","zone":null}','2026-03-02','2026-03-08',0,NULL,1772539201.0828626155);
CREATE TABLE lookups (
	address VARCHAR NOT NULL, 
	last_at INTEGER NOT NULL, forge VARCHAR DEFAULT '' NOT NULL, 
	CONSTRAINT pk_lookups PRIMARY KEY (address)
);
CREATE TABLE owners (
	name VARCHAR NOT NULL, 
	forks BOOLEAN NOT NULL, 
	archived BOOLEAN NOT NULL, 
	personal BOOLEAN NOT NULL, 
	problem VARCHAR, 
	CONSTRAINT pk_owners PRIMARY KEY (name)
);
CREATE TABLE dismissals (
	owner VARCHAR NOT NULL, 
	repo VARCHAR NOT NULL, 
	CONSTRAINT pk_dismissals PRIMARY KEY (owner, repo), 
	CONSTRAINT fk_dismissals_owner FOREIGN KEY(owner) REFERENCES owners (name) ON DELETE CASCADE
);
CREATE TABLE hostings (
	repo_id INTEGER NOT NULL, 
	forge_id INTEGER, 
	path VARCHAR NOT NULL, 
	paths VARCHAR NOT NULL, 
	absence VARCHAR, 
	problem VARCHAR, 
	since INTEGER, 
	until INTEGER, 
	version VARCHAR, 
	read_at INTEGER, 
	CONSTRAINT pk_hostings PRIMARY KEY (repo_id), 
	CONSTRAINT fk_hostings_repo_id FOREIGN KEY(repo_id) REFERENCES repos (id) ON DELETE CASCADE
);
CREATE TABLE merges (
	repo_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	merged_at INTEGER NOT NULL, 
	updated_at INTEGER NOT NULL, 
	reviews VARCHAR NOT NULL, 
	CONSTRAINT pk_merges PRIMARY KEY (repo_id, number), 
	CONSTRAINT fk_merges_repo_id FOREIGN KEY(repo_id) REFERENCES repos (id) ON DELETE CASCADE
);
CREATE TABLE proposals (
	repo_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	sha VARCHAR NOT NULL, 
	authored_at INTEGER, 
	subject VARCHAR, 
	CONSTRAINT pk_proposals PRIMARY KEY (repo_id, number, sha), 
	CONSTRAINT fk_proposals_repo_id FOREIGN KEY(repo_id) REFERENCES repos (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
CREATE TABLE model_replies (
	person_id INTEGER NOT NULL, 
	"key" VARCHAR NOT NULL, 
	model VARCHAR NOT NULL, 
	shas VARCHAR NOT NULL, 
	text VARCHAR, 
	fault VARCHAR, 
	made_at INTEGER NOT NULL, 
	CONSTRAINT pk_model_replies PRIMARY KEY (person_id, "key"), 
	CONSTRAINT fk_model_replies_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE
);
CREATE TABLE model_visits (
	person_id INTEGER NOT NULL, 
	stamp VARCHAR NOT NULL, 
	summary_key VARCHAR, 
	opinion_key VARCHAR, 
	failed_at INTEGER NOT NULL, 
	CONSTRAINT pk_model_visits PRIMARY KEY (person_id), 
	CONSTRAINT fk_model_visits_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE
);
CREATE TABLE teams (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR NOT NULL, 
	group_id VARCHAR, 
	handle VARCHAR NOT NULL, 
	maker VARCHAR NOT NULL, 
	identities VARCHAR NOT NULL, 
	users VARCHAR NOT NULL, 
	CONSTRAINT uq_teams_group_id UNIQUE (group_id)
);
INSERT INTO teams VALUES(1,'payments',NULL,'','U00000005','[1,3,4]','[]');
CREATE TABLE model_digests (
	"key" VARCHAR NOT NULL, 
	opt_outs VARCHAR NOT NULL, 
	text VARCHAR, 
	fault VARCHAR, 
	made_at INTEGER NOT NULL, 
	CONSTRAINT pk_model_digests PRIMARY KEY ("key")
);
CREATE TABLE trees (
	repo_id INTEGER NOT NULL, 
	head VARCHAR NOT NULL, 
	recipe VARCHAR NOT NULL, 
	ignored VARCHAR NOT NULL, 
	codeowners VARCHAR NOT NULL, 
	CONSTRAINT pk_trees PRIMARY KEY (repo_id), 
	CONSTRAINT fk_trees_repo_id FOREIGN KEY(repo_id) REFERENCES repos (id) ON DELETE CASCADE
);
INSERT INTO trees VALUES(1,'e4477f094ccc77bfc03d68d18fb180a5175d3b66','be2501143051651d','[]','');
INSERT INTO trees VALUES(2,'e4d09adb59242c95db4c55a4ab9a36b72c6ddaa6','be2501143051651d','[]','');
INSERT INTO trees VALUES(3,'7efb1a05fb27db29ccb8e416a4ac17c6d0ca7071','be2501143051651d','[]','');
INSERT INTO trees VALUES(4,'7efb1a05fb27db29ccb8e416a4ac17c6d0ca7071','be2501143051651d','[]','');
INSERT INTO trees VALUES(5,'aa7454edd65622bbf01404f74d637c49a35c1d99','be2501143051651d','[]','');
CREATE TABLE tree_files (
	id INTEGER NOT NULL, 
	repo_id INTEGER NOT NULL, 
	path VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	role VARCHAR NOT NULL, 
	blob VARCHAR NOT NULL, 
	wanted_at VARCHAR, 
	lines INTEGER, 
	blamed_at VARCHAR, 
	origins VARCHAR NOT NULL, 
	CONSTRAINT pk_tree_files PRIMARY KEY (id), 
	CONSTRAINT fk_tree_files_repo_id FOREIGN KEY(repo_id) REFERENCES repos (id) ON DELETE CASCADE, 
	CONSTRAINT uq_tree_files_repo_id_path UNIQUE (repo_id, path)
);
INSERT INTO tree_files VALUES(1,1,'app/part1.py','part1.py','code','71a0eba005c3a11e5000bdfb80d76d2600176044',NULL,3,'e4477f094ccc77bfc03d68d18fb180a5175d3b66','[["1ffeb697d308b9c19f85f2ad39c8a5beba3817a5"],[[0,3]]]');
INSERT INTO tree_files VALUES(2,1,'app/part2.py','part2.py','code','73d78e1f034ec26e89da0ef73713bea10a6c3320',NULL,3,'e4477f094ccc77bfc03d68d18fb180a5175d3b66','[["1c672efdc4cd9d7c318c29b5a3b78e65201a90ff"],[[0,3]]]');
INSERT INTO tree_files VALUES(3,1,'app/part3.py','part3.py','code','ec54658198910ea254f29c4f86341984cb41f807',NULL,3,'e4477f094ccc77bfc03d68d18fb180a5175d3b66','[["acba125cf81f9e740f7c619711736e4bf5b7e5a0"],[[0,3]]]');
INSERT INTO tree_files VALUES(4,1,'app/part4.py','part4.py','code','c69030a078324ea3d8dc489315b920d2f2b74516',NULL,3,'e4477f094ccc77bfc03d68d18fb180a5175d3b66','[["e4477f094ccc77bfc03d68d18fb180a5175d3b66"],[[0,3]]]');
INSERT INTO tree_files VALUES(5,2,'app/part1.py','part1.py','code','71a0eba005c3a11e5000bdfb80d76d2600176044',NULL,0,'e4d09adb59242c95db4c55a4ab9a36b72c6ddaa6','[[],[]]');
INSERT INTO tree_files VALUES(6,2,'app/part2.py','part2.py','code','73d78e1f034ec26e89da0ef73713bea10a6c3320',NULL,0,'e4d09adb59242c95db4c55a4ab9a36b72c6ddaa6','[[],[]]');
INSERT INTO tree_files VALUES(7,3,'app/part1.py','part1.py','code','71a0eba005c3a11e5000bdfb80d76d2600176044',NULL,3,'7efb1a05fb27db29ccb8e416a4ac17c6d0ca7071','[["7efb1a05fb27db29ccb8e416a4ac17c6d0ca7071"],[[0,3]]]');
INSERT INTO tree_files VALUES(8,4,'app/part1.py','part1.py','code','71a0eba005c3a11e5000bdfb80d76d2600176044',NULL,3,'7efb1a05fb27db29ccb8e416a4ac17c6d0ca7071','[["7efb1a05fb27db29ccb8e416a4ac17c6d0ca7071"],[[0,3]]]');
INSERT INTO tree_files VALUES(9,5,'app/part1.py','part1.py','code','71a0eba005c3a11e5000bdfb80d76d2600176044',NULL,3,'aa7454edd65622bbf01404f74d637c49a35c1d99','[["aa7454edd65622bbf01404f74d637c49a35c1d99"],[[0,3]]]');
CREATE TABLE authorships (
	file_id INTEGER NOT NULL, 
	identity_id INTEGER NOT NULL, 
	lines INTEGER NOT NULL, 
	sha VARCHAR NOT NULL, 
	CONSTRAINT pk_authorships PRIMARY KEY (file_id, identity_id), 
	CONSTRAINT fk_authorships_file_id FOREIGN KEY(file_id) REFERENCES tree_files (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO authorships VALUES(1,1,3,'1ffeb697d308b9c19f85f2ad39c8a5beba3817a5');
INSERT INTO authorships VALUES(2,1,3,'1c672efdc4cd9d7c318c29b5a3b78e65201a90ff');
INSERT INTO authorships VALUES(3,3,3,'acba125cf81f9e740f7c619711736e4bf5b7e5a0');
INSERT INTO authorships VALUES(4,2,3,'e4477f094ccc77bfc03d68d18fb180a5175d3b66');
INSERT INTO authorships VALUES(7,1,3,'7efb1a05fb27db29ccb8e416a4ac17c6d0ca7071');
INSERT INTO authorships VALUES(8,1,3,'7efb1a05fb27db29ccb8e416a4ac17c6d0ca7071');
INSERT INTO authorships VALUES(9,1,3,'aa7454edd65622bbf01404f74d637c49a35c1d99');
CREATE TABLE former_commits (
	repo_id INTEGER NOT NULL, 
	sha VARCHAR NOT NULL, 
	identity_id INTEGER NOT NULL, 
	authored_at INTEGER NOT NULL, 
	subject VARCHAR NOT NULL, 
	content INTEGER, 
	landed_at INTEGER NOT NULL, 
	seen_at INTEGER NOT NULL, 
	CONSTRAINT pk_former_commits PRIMARY KEY (repo_id, sha), 
	CONSTRAINT fk_former_commits_repo_id FOREIGN KEY(repo_id) REFERENCES repos (id) ON DELETE CASCADE
);
CREATE TABLE former_restrictions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	places VARCHAR NOT NULL, 
	folders VARCHAR NOT NULL, 
	channel VARCHAR NOT NULL
);
CREATE TABLE clues (
	clue VARCHAR NOT NULL, 
	bearer INTEGER NOT NULL, 
	identity_id INTEGER NOT NULL, 
	CONSTRAINT pk_clues PRIMARY KEY (clue, bearer, identity_id)
)
 WITHOUT ROWID

;
INSERT INTO clues VALUES('bfictional-works',1,1);
INSERT INTO clues VALUES('dfictional-works.com',1,1);
INSERT INTO clues VALUES('gada',1,1);
INSERT INTO clues VALUES('hadalindgren',1,1);
INSERT INTO clues VALUES('hlindgrenada',1,1);
INSERT INTO clues VALUES('lada lindgren',1,1);
INSERT INTO clues VALUES('lada/adalindgren',1,1);
INSERT INTO clues VALUES('lada/alindgren',1,1);
INSERT INTO clues VALUES('lada@fictional-works.com',1,1);
INSERT INTO clues VALUES('llindgren/adalindgren',1,1);
INSERT INTO clues VALUES('mada',1,1);
INSERT INTO clues VALUES('madalindgren',1,1);
INSERT INTO clues VALUES('mlindgrenada',1,1);
INSERT INTO clues VALUES('wada',282676483,1);
INSERT INTO clues VALUES('wlindgren',282676483,1);
INSERT INTO clues VALUES('bfictional-works',2,2);
INSERT INTO clues VALUES('dfictional-works.com',2,2);
INSERT INTO clues VALUES('gquentin',2,2);
INSERT INTO clues VALUES('hmarshquentin',2,2);
INSERT INTO clues VALUES('hquentin',2,2);
INSERT INTO clues VALUES('hquentinmarsh',2,2);
INSERT INTO clues VALUES('lmarsh quentin',2,2);
INSERT INTO clues VALUES('lmarsh/quentinmarsh',2,2);
INSERT INTO clues VALUES('lquentin/qmarsh',2,2);
INSERT INTO clues VALUES('lquentin/quentinmarsh',2,2);
INSERT INTO clues VALUES('lquentin@fictional-works.com',2,2);
INSERT INTO clues VALUES('mmarshquentin',2,2);
INSERT INTO clues VALUES('mquentin',2,2);
INSERT INTO clues VALUES('mquentinmarsh',2,2);
INSERT INTO clues VALUES('wmarsh',2260151131,2);
INSERT INTO clues VALUES('wquentin',2260151131,2);
INSERT INTO clues VALUES('belsewhere',3,3);
INSERT INTO clues VALUES('gnightowl',3,3);
INSERT INTO clues VALUES('hnightowl',3,3);
INSERT INTO clues VALUES('lnightowl/owl',3,3);
INSERT INTO clues VALUES('lowl77@elsewhere.example.org',3,3);
INSERT INTO clues VALUES('mnightowl',3,3);
INSERT INTO clues VALUES('mowl',3,3);
INSERT INTO clues VALUES('bfictional-works',4,4);
INSERT INTO clues VALUES('dfictional-works.com',4,4);
INSERT INTO clues VALUES('gboris',4,4);
INSERT INTO clues VALUES('hborisokonkwo',4,4);
INSERT INTO clues VALUES('hokonkwoboris',4,4);
INSERT INTO clues VALUES('lboris okonkwo',4,4);
INSERT INTO clues VALUES('lboris/bokonkwo',4,4);
INSERT INTO clues VALUES('lboris/borisokonkwo',4,4);
INSERT INTO clues VALUES('lboris@fictional-works.com',4,4);
INSERT INTO clues VALUES('lokonkwo/borisokonkwo',4,4);
INSERT INTO clues VALUES('mboris',4,4);
INSERT INTO clues VALUES('mborisokonkwo',4,4);
INSERT INTO clues VALUES('mokonkwoboris',4,4);
INSERT INTO clues VALUES('wboris',2791216928,4);
INSERT INTO clues VALUES('wokonkwo',2791216928,4);
INSERT INTO clues VALUES('bfictional-works',5,5);
INSERT INTO clues VALUES('dfictional-works.com',5,5);
INSERT INTO clues VALUES('gcarmen',5,5);
INSERT INTO clues VALUES('hcarmenvillalobos',5,5);
INSERT INTO clues VALUES('hvillaloboscarmen',5,5);
INSERT INTO clues VALUES('lcarmen villalobos',5,5);
INSERT INTO clues VALUES('lcarmen/carmenvillalobos',5,5);
INSERT INTO clues VALUES('lcarmen/cvillalobos',5,5);
INSERT INTO clues VALUES('lcarmen@fictional-works.com',5,5);
INSERT INTO clues VALUES('lvillalobos/carmenvillalobos',5,5);
INSERT INTO clues VALUES('mcarmen',5,5);
INSERT INTO clues VALUES('mcarmenvillalobos',5,5);
INSERT INTO clues VALUES('mvillaloboscarmen',5,5);
INSERT INTO clues VALUES('wcarmen',3820459233,5);
INSERT INTO clues VALUES('wvillalobos',3820459233,5);
CREATE TABLE unsettled (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	identity_id INTEGER NOT NULL
);
CREATE TABLE doubts (
	person_id INTEGER NOT NULL, 
	other_id INTEGER NOT NULL, 
	CONSTRAINT pk_doubts PRIMARY KEY (person_id, other_id)
);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('stale',12);
INSERT INTO sqlite_sequence VALUES('unsettled',12);
INSERT INTO sqlite_sequence VALUES('repos',5);
INSERT INTO sqlite_sequence VALUES('parts',6);
INSERT INTO sqlite_sequence VALUES('identities',5);
INSERT INTO sqlite_sequence VALUES('people',5);
INSERT INTO sqlite_sequence VALUES('decisions',3);
INSERT INTO sqlite_sequence VALUES('teams',1);
INSERT INTO sqlite_sequence VALUES('claims',1);
CREATE INDEX ix_changes_path_id_old_path_id ON changes (path_id, old_path_id);
CREATE INDEX ix_commits_identity_id_authored_at ON commits (identity_id, authored_at);
CREATE INDEX ix_commits_repo_id_authored_at_area_identity_id ON commits (repo_id, authored_at, area, identity_id);
CREATE INDEX ix_commits_repo_id_landed_at ON commits (repo_id, landed_at);
CREATE INDEX ix_commits_sha ON commits (sha);
CREATE INDEX ix_identities_address ON identities (address);
CREATE INDEX ix_identities_organisation ON identities (organisation);
CREATE INDEX ix_identities_person_id ON identities (person_id);
CREATE INDEX ix_links_target_id ON links (target_id);
CREATE INDEX ix_members_email ON members (email);
CREATE INDEX ix_ties_identity_id_bond ON ties (identity_id, bond);
CREATE INDEX ix_appearances_identity_id ON appearances (identity_id);
CREATE INDEX ix_appearances_mapped_email ON appearances (mapped_email);
CREATE INDEX ix_paths_name ON paths (name);
CREATE INDEX ix_pull_commits_repo_id_number ON pull_commits (repo_id, number);
CREATE INDEX ix_reviews_identity_id ON reviews (identity_id);
CREATE INDEX ix_reviews_repo_id_at ON reviews (repo_id, at);
CREATE INDEX ix_work_items_part_id_landed_at ON work_items (part_id, landed_at);
CREATE INDEX ix_work_items_person_id_weight ON work_items (person_id, weight);
CREATE TRIGGER commit_terms_delete AFTER DELETE ON commits BEGIN INSERT INTO commit_terms (commit_terms, rowid, terms) VALUES ('delete', old.id, old.terms); END;
CREATE UNIQUE INDEX ix_claims_open ON claims (user_id, wanted) WHERE decided_at IS NULL;
CREATE INDEX ix_deliveries_finished_at ON deliveries (finished_at);
CREATE INDEX ix_work_items_commit_id ON work_items (commit_id);
CREATE INDEX ix_tree_files_name ON tree_files (name);
CREATE INDEX ix_tree_files_wanted_at ON tree_files (wanted_at);
CREATE INDEX ix_authorships_identity_id ON authorships (identity_id);
CREATE INDEX ix_commits_content ON commits (content);
CREATE INDEX ix_former_commits_authored_at ON former_commits (authored_at);
CREATE INDEX ix_clues_identity_id ON clues (identity_id);
CREATE INDEX ix_doubts_other_id ON doubts (other_id);
CREATE INDEX ix_pulls_identity_id ON pulls (identity_id);
CREATE INDEX ix_people_revision ON people (revision);
CREATE INDEX ix_people_withheld ON people (id) WHERE hidden = 1 OR renamed = 1;
CREATE INDEX ix_rollups_sums ON rollups (person_id, month, part_id, commits, coauthored, reviews, features, fixes, upkeep, added, deleted, first_at, last_at, first_landed);
CREATE INDEX ix_work_items_weights ON work_items (person_id, month, weight, part_id, authored_at);
PRAGMA writable_schema=OFF;
COMMIT;
