PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO alembic_version VALUES('0006');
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
	terms VARCHAR NOT NULL, 
	CONSTRAINT pk_commits PRIMARY KEY (id)
);
INSERT INTO commits VALUES(4294967296,1,1,'1ffeb697d308b9c19f85f2ad39c8a5beba3817a5',1,1767873600,1767873600,'feature',3,0,0,NULL,11,1,'app',NULL,NULL,'feat: add the invoice export','{"languages":{"Python":3},"skills":{"Payments":2},"paths":["app/part1.py"]}','kpayments lpython papp ppart1 sadd sexport sfeat sinvoic');
INSERT INTO commits VALUES(4294967297,1,1,'1c672efdc4cd9d7c318c29b5a3b78e65201a90ff',1,1770897600,1770897600,'fix',3,0,0,NULL,11,1,'app',NULL,NULL,'fix: round taxes correctly','{"languages":{"Python":3},"paths":["app/part2.py"]}','lpython papp ppart2 scorrect sfix sround stax');
INSERT INTO commits VALUES(4294967298,1,1,'acba125cf81f9e740f7c619711736e4bf5b7e5a0',3,1771588800,1771588800,'docs',3,0,0,NULL,0,1,'app',NULL,NULL,'docs: explain the scheduler','{"languages":{"Python":3},"skills":{"Documentation":2},"paths":["app/part3.py"]}','kdocumentation lpython papp ppart3 sdoc sexplain sschedul');
INSERT INTO commits VALUES(4294967299,1,1,'e4477f094ccc77bfc03d68d18fb180a5175d3b66',2,1771675200,1771675200,'feature',3,0,0,NULL,11,1,'app',NULL,NULL,'feat: add audit trails','{"languages":{"Python":3},"paths":["app/part4.py"]}','lpython papp ppart4 sadd saudit sfeat strail');
INSERT INTO commits VALUES(8589934592,2,2,'1533a7c845cc7feb7ed8ebd2ad63ae682a8bf868',5,1768392000,1768392000,'feature',3,0,0,NULL,11,1,'app',NULL,NULL,'feat: add dark mode','{"languages":{"Python":3},"skills":{"User interfaces":2},"paths":["app/part1.py"]}','kuserinterfaces lpython papp ppart1 sadd sdark sfeat smode');
INSERT INTO commits VALUES(8589934593,2,2,'e4d09adb59242c95db4c55a4ab9a36b72c6ddaa6',4,1771070400,1771070400,'feature',3,0,0,NULL,11,1,'app',NULL,NULL,'feat: add a rate limiter','{"languages":{"Python":3},"skills":{"Rate limiting":2},"paths":["app/part2.py"]}','kratelimiting lpython papp ppart2 sadd sfeat slimit srate');
INSERT INTO commits VALUES(12884901888,3,3,'7efb1a05fb27db29ccb8e416a4ac17c6d0ca7071',1,1770724800,1770724800,'feature',3,0,0,NULL,11,1,'app',NULL,NULL,'feat: rotate the signing keys','{"languages":{"Python":3},"paths":["app/part1.py"]}','lpython papp ppart1 sfeat skey srotat ssign');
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
INSERT INTO decisions VALUES(2,'rename','[5]','[]','Carmen Vega','U00000003',1768910400,NULL);
INSERT INTO decisions VALUES(3,'hide','[2]','[]','','terminal',1768910400,NULL);
CREATE TABLE identities (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR NOT NULL, 
	email VARCHAR NOT NULL, 
	address VARCHAR NOT NULL, 
	organisation VARCHAR, 
	person_id INTEGER, 
	account_id INTEGER, 
	account_login VARCHAR, 
	CONSTRAINT uq_identities_email_name UNIQUE (email, name)
);
INSERT INTO identities VALUES(1,'Ada Lindgren','ada@fictional-works.com','ada@fictional-works.com','fictional-works.com',1,NULL,NULL);
INSERT INTO identities VALUES(2,'Quentin Marsh','quentin@fictional-works.com','quentin@fictional-works.com','fictional-works.com',2,NULL,NULL);
INSERT INTO identities VALUES(3,'nightowl','owl77@elsewhere.example.org','owl77@elsewhere.example.org',NULL,3,NULL,NULL);
INSERT INTO identities VALUES(4,'Boris Okonkwo','boris@fictional-works.com','boris@fictional-works.com','fictional-works.com',3,NULL,NULL);
INSERT INTO identities VALUES(5,'Carmen Villalobos','carmen@fictional-works.com','carmen@fictional-works.com','fictional-works.com',5,NULL,NULL);
INSERT INTO identities VALUES(6,'Greta Holm','','',NULL,6,NULL,NULL);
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
INSERT INTO markers VALUES('people_stale','316677bd7ead6181');
INSERT INTO markers VALUES('directory','ac8f80769028e104');
INSERT INTO markers VALUES('people_settled','316677bd7ead6181');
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
CREATE TABLE pages (
	identity_id INTEGER NOT NULL, 
	repos VARCHAR NOT NULL, 
	page VARCHAR NOT NULL, 
	CONSTRAINT pk_pages PRIMARY KEY (identity_id, repos)
);
INSERT INTO pages VALUES(6,'widgets/shop','{"repos":["widgets/shop"],"name":"Greta Holm","summary":"Works on the checkout.","totals":{"commits":7,"lines":1234,"features":3,"bugs":1,"active_months":2},"months":[{"month":"2024-12","commits":2,"features":0,"text":"Mended the till."},{"month":"2025-02","commits":5,"features":3,"text":"Built the basket."}],"languages":["Go","TypeScript"],"skills":["React","Terraform"],"network":{"people":61,"domain":"widgets.example","same_organisation":11,"shared_repositories":50},"scores":{"correctness":91.5,"maintainability":80.0,"architecture":70.0,"performance":100.0},"ai_usage":20.0}');
CREATE TABLE people (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR NOT NULL, 
	renamed BOOLEAN NOT NULL, 
	bot BOOLEAN NOT NULL, 
	hidden BOOLEAN NOT NULL
);
INSERT INTO people VALUES(1,'Ada Lindgren',0,0,0);
INSERT INTO people VALUES(2,'Quentin Marsh',0,0,1);
INSERT INTO people VALUES(3,'Boris Okonkwo',0,0,0);
INSERT INTO people VALUES(5,'Carmen Vega',1,0,0);
INSERT INTO people VALUES(6,'Greta Holm',0,0,0);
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
	error VARCHAR, 
	CONSTRAINT uq_repos_name UNIQUE (name)
);
INSERT INTO repos VALUES(1,'acme/api','/srv/git/api.git',NULL,'[]',NULL,NULL,'main','e4477f094ccc77bfc03d68d18fb180a5175d3b66',4,'fa1b3796cc300351','38fd13af2add4b0c','4043ed65b5fa3045',1772539200,1772539200,NULL);
INSERT INTO repos VALUES(2,'acme/web','/srv/git/web.git',NULL,'[]',NULL,NULL,'main','e4d09adb59242c95db4c55a4ab9a36b72c6ddaa6',2,'fa1b3796cc300351','38fd13af2add4b0c','fc8f5cc66a08cd5a',1772539200,1772539200,NULL);
INSERT INTO repos VALUES(3,'acme/vault','/srv/git/vault.git',NULL,'[]','C00000007',NULL,'main','7efb1a05fb27db29ccb8e416a4ac17c6d0ca7071',1,'fa1b3796cc300351','38fd13af2add4b0c','12613c3cda5dd9f2',1768910400,1768910400,NULL);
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
INSERT INTO appearances VALUES(1,1,2,1770897600,NULL,NULL);
INSERT INTO appearances VALUES(1,2,1,1771675200,NULL,NULL);
INSERT INTO appearances VALUES(1,3,1,1771588800,NULL,NULL);
INSERT INTO appearances VALUES(2,5,1,1768392000,NULL,NULL);
INSERT INTO appearances VALUES(2,4,1,1771070400,NULL,NULL);
INSERT INTO appearances VALUES(3,1,1,1770724800,NULL,NULL);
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
	identity_id INTEGER, 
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
	title VARCHAR NOT NULL, 
	CONSTRAINT pk_work_items PRIMARY KEY (part_id, month, commit_id), 
	CONSTRAINT fk_work_items_part_id FOREIGN KEY(part_id) REFERENCES parts (id) ON DELETE CASCADE
);
INSERT INTO work_items VALUES(1,'2026-01',4294967296,1,1767873600,1767873600,'feature',1,3,1.8580000000000000959,'1ffeb697d308b9c19f85f2ad39c8a5beba3817a5',NULL,'app','add the invoice export');
INSERT INTO work_items VALUES(1,'2026-02',4294967297,1,1770897600,1770897600,'fix',1,3,1.3930000000000000159,'1c672efdc4cd9d7c318c29b5a3b78e65201a90ff',NULL,'app','round taxes correctly');
INSERT INTO work_items VALUES(1,'2026-02',4294967298,3,1771588800,1771588800,'docs',1,3,0.40600000000000002753,'acba125cf81f9e740f7c619711736e4bf5b7e5a0',NULL,'app','explain the scheduler');
INSERT INTO work_items VALUES(1,'2026-02',4294967299,2,1771675200,1771675200,'feature',1,3,1.8580000000000000959,'e4477f094ccc77bfc03d68d18fb180a5175d3b66',NULL,'app','add audit trails');
INSERT INTO work_items VALUES(2,'2026-01',8589934592,5,1768392000,1768392000,'feature',1,3,1.8580000000000000959,'1533a7c845cc7feb7ed8ebd2ad63ae682a8bf868',NULL,'app','add dark mode');
INSERT INTO work_items VALUES(3,'2026-02',12884901888,1,1770724800,1770724800,'feature',1,3,1.8580000000000000959,'7efb1a05fb27db29ccb8e416a4ac17c6d0ca7071',NULL,'app','rotate the signing keys');
INSERT INTO work_items VALUES(2,'2026-02',8589934593,3,1771070400,1771070400,'feature',1,3,1.8580000000000000959,'e4d09adb59242c95db4c55a4ab9a36b72c6ddaa6',NULL,'app','add a rate limiter');
PRAGMA writable_schema=ON;
INSERT INTO sqlite_schema(type,name,tbl_name,rootpage,sql)VALUES('table','commit_terms','commit_terms',0,'CREATE VIRTUAL TABLE commit_terms USING fts5(terms, content=commits, content_rowid=id, tokenize=ascii, detail=none, columnsize=0)');
CREATE TABLE IF NOT EXISTS 'commit_terms_data'(id INTEGER PRIMARY KEY, block BLOB);
INSERT INTO commit_terms_data VALUES(1,X'0734');
INSERT INTO commit_terms_data VALUES(10,X'000000000103030003010101020101030101');
INSERT INTO commit_terms_data VALUES(137438953473,X'000001030f306b646f63756d656e746174696f6e908080800202087061796d656e7473908080800001076c707974686f6e9080808000010101010470617070908080800001010102057061727431908080800006013290808080010601339080808002060134908080800301047361646490808080000303047564697490808080030207636f727265637490808080010203646f63908080800202076578706c61696e908080800205036f727490808080000204666561749080808000030302697890808080010206696e766f696390808080000205726f756e64908080800102077363686564756c90808080020203746178908080800103047261696c908080800304150f110e0c0808080c0b0e0a0e0a0c090d0c0e0a');
INSERT INTO commit_terms_data VALUES(274877906945,X'000000a10e306b726174656c696d6974696e67a080808001020e75736572696e7465726661636573a08080800001076c707974686f6ea08080800001010470617070a0808080000102057061727431a080808000060132a080808001010473616464a0808080000102046461726ba080808000020466656174a0808080000102056c696d6974a08080800102046d6f6465a080808000020472617465a0808080010414150f0c0c080c0b0c0c0b');
INSERT INTO commit_terms_data VALUES(412316860417,X'0000005608306c707974686f6eb080808000010470617070b08080800002057061727431b08080800001057366656174b08080800002036b6579b0808080000205726f746174b08080800002047369676eb080808000040e0b0c0c0a0c');
CREATE TABLE IF NOT EXISTS 'commit_terms_idx'(segid, term, pgno, PRIMARY KEY(segid, term)) WITHOUT ROWID;
INSERT INTO commit_terms_idx VALUES(1,X'',2);
INSERT INTO commit_terms_idx VALUES(2,X'',2);
INSERT INTO commit_terms_idx VALUES(3,X'',2);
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
INSERT INTO claims VALUES(1,'U00000005','Emil Sandoval','emil@fictional-works.com','emil@elsewhere.example.org',1772539216,NULL,NULL);
CREATE TABLE conversations (
	user_id VARCHAR NOT NULL, 
	place VARCHAR NOT NULL, 
	question VARCHAR NOT NULL, 
	at INTEGER NOT NULL, 
	CONSTRAINT pk_conversations PRIMARY KEY (user_id, place)
);
INSERT INTO conversations VALUES('U00000004','C00000006','{"i":"clarify","a":"ad","e":"unknown_person","w":{"i":"profile","p":[-1]},"c":[["Ada Lindgren (acme/api, last active February 2026)",{"p":[1]}]]}',1772539216);
CREATE TABLE handled (
	"key" VARCHAR NOT NULL, 
	at INTEGER NOT NULL, 
	CONSTRAINT pk_handled PRIMARY KEY ("key")
);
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
	retry_at FLOAT NOT NULL, 
	CONSTRAINT pk_deliveries PRIMARY KEY (id), 
	CONSTRAINT uq_deliveries_channel_first_day_last_day UNIQUE (channel, first_day, last_day)
);
INSERT INTO deliveries VALUES('e30887671e8ae05e','C00000006','2026-01-01','2026-01-31',1770033600.0,'[]','299891d90afb7a2a250ae303b259cdce79d931eff4fe43b5f874a5703eb62109',2,'1770033603.122689',NULL,1770033604.140879631,0,NULL,0,0.0);
INSERT INTO deliveries VALUES('214d393bab64d9ab','C00000006','2026-02-01','2026-02-28',1772539200.0,'[]','299891d90afb7a2a250ae303b259cdce79d931eff4fe43b5f874a5703eb62109',2,'1772539203.102944',NULL,1772539204.1220724582,0,NULL,0,0.0);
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
INSERT INTO subscriptions VALUES('C00000006','#team','U00000001','{"repos":[],"patterns":[],"identities":[]}','{"weekday":null,"day":1,"at":"09:00:00","zone":null}','2026-03-01','2026-03-31',0,NULL,1772539205.1226615906);
INSERT INTO subscriptions VALUES('C00000008','#web','U00000002','{"repos":[[2,"acme/web"]],"patterns":[],"identities":[3,4]}','{"weekday":0,"day":1,"at":"09:00:00","zone":null}','2026-03-02','2026-03-08',0,NULL,0.0);
CREATE TABLE lookups (
	address VARCHAR NOT NULL, 
	last_at INTEGER NOT NULL, 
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
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('stale',10);
INSERT INTO sqlite_sequence VALUES('repos',3);
INSERT INTO sqlite_sequence VALUES('parts',3);
INSERT INTO sqlite_sequence VALUES('identities',6);
INSERT INTO sqlite_sequence VALUES('people',6);
INSERT INTO sqlite_sequence VALUES('decisions',3);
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
CREATE INDEX ix_rollups_person_id_month_part_id ON rollups (person_id, month, part_id);
CREATE INDEX ix_work_items_part_id_landed_at ON work_items (part_id, landed_at);
CREATE INDEX ix_work_items_person_id_month ON work_items (person_id, month);
CREATE INDEX ix_work_items_person_id_weight ON work_items (person_id, weight);
CREATE TRIGGER commit_terms_delete AFTER DELETE ON commits BEGIN INSERT INTO commit_terms (commit_terms, rowid, terms) VALUES ('delete', old.id, old.terms); END;
CREATE UNIQUE INDEX ix_claims_open ON claims (user_id, wanted) WHERE decided_at IS NULL;
CREATE INDEX ix_deliveries_finished_at ON deliveries (finished_at);
PRAGMA writable_schema=OFF;
COMMIT;
