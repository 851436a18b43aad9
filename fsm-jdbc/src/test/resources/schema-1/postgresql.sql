CREATE TABLE detent_history (
    workflow text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    stamp bigint NOT NULL,
    happened_at bigint NOT NULL,
    kind text NOT NULL,
    detail text NOT NULL
);
CREATE TABLE detent_instance (
    workflow text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    version integer NOT NULL,
    revision bigint NOT NULL,
    stamp bigint NOT NULL,
    snapshot text NOT NULL,
    entered text NOT NULL,
    finished_at bigint
);
CREATE TABLE detent_outcome (
    workflow text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    event_key text NOT NULL COLLATE pg_catalog."C",
    outcome text NOT NULL
);
CREATE TABLE detent_schema (
    version integer NOT NULL
);
CREATE TABLE detent_state (
    workflow text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    entered_at bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE detent_work (
    workflow text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    item text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    version integer NOT NULL,
    snapshot text NOT NULL,
    due_at bigint,
    owner bigint,
    tries integer DEFAULT 0 NOT NULL,
    error text,
    parked_at bigint
);
INSERT INTO detent_history VALUES ('order', 'shipped', 0, 1782873538298133713, 946684800000, 'STARTED', '{"trigger":"(start)","states":["New"]}');
INSERT INTO detent_history VALUES ('order', 'shipped', 1, 53050173837670135, 946684800000, 'APPLIED', '{"event":"pay","states":["Charging"]}');
INSERT INTO detent_history VALUES ('order', 'shipped', 2, -7532617271590931449, 946684800000, 'ATTEMPTED', '{"trigger":"attempt 1 of 3 at ''charge'' succeeded","states":["Charging"]}');
INSERT INTO detent_history VALUES ('order', 'shipped', 3, 1686918374001139643, 946684800000, 'APPLIED', '{"trigger":"done:charge","states":["Picking","Unbilled"]}');
INSERT INTO detent_history VALUES ('order', 'shipped', 4, 3837743669979963621, 946684800000, 'APPLIED', '{"event":"pick","states":["Boxing","Unbilled"]}');
INSERT INTO detent_history VALUES ('order', 'shipped', 5, -2766788300135690229, 946684800000, 'APPLIED', '{"event":"box","states":["Packed","Unbilled"]}');
INSERT INTO detent_history VALUES ('order', 'shipped', 6, 5143935963869693071, 946857600000, 'APPLIED', '{"trigger":"after 2d","states":["Ready"]}');
INSERT INTO detent_history VALUES ('order', 'shipped', 7, 7507332586003524351, 946857600000, 'APPLIED', '{"event":"ship","key":"last","states":["Shipped"],"emitted":["closed"]}');
INSERT INTO detent_history VALUES ('order', 'timer-parked', 0, 3979649344510418223, 946857600000, 'STARTED', '{"trigger":"(start)","states":["New"]}');
INSERT INTO detent_history VALUES ('order', 'expired', 0, -230917753073319812, 946857600000, 'STARTED', '{"trigger":"(start)","states":["New"]}');
INSERT INTO detent_history VALUES ('order', 'timer-claimed', 0, 38913844312770857, 946859400000, 'STARTED', '{"trigger":"(start)","states":["New"]}');
INSERT INTO detent_history VALUES ('order', 'timer-overdue', 0, -5166700920564119295, 946859405000, 'STARTED', '{"trigger":"(start)","states":["New"]}');
INSERT INTO detent_history VALUES ('order', 'timer-fired', 0, -5182767512462233694, 946900800000, 'STARTED', '{"trigger":"(start)","states":["New"]}');
INSERT INTO detent_history VALUES ('order', 'keys', 0, -1394632604241501020, 946900800000, 'STARTED', '{"trigger":"(start)","states":["New"]}');
INSERT INTO detent_history VALUES ('order', 'task-failed', 0, -5851787072229795581, 946900800000, 'STARTED', '{"trigger":"(start)","states":["New"]}');
INSERT INTO detent_history VALUES ('order', 'task-failed', 1, 512337621923840044, 946900800000, 'APPLIED', '{"event":"pay","states":["Charging"]}');
INSERT INTO detent_history VALUES ('order', 'keys', 1, 478710703062015210, 946900800000, 'APPLIED', '{"event":"write","key":"note","states":["New"],"emitted":["noted","indexed"]}');
INSERT INTO detent_history VALUES ('order', 'keys', 2, 6401132962206043485, 946900800000, 'DEFERRED', '{"event":"ship","key":"later","states":["New"]}');
INSERT INTO detent_history VALUES ('order', 'keys', 3, -677886980657288469, 946900800000, 'APPLIED', '{"event":"pay","key":"clé-鍵","states":["Charging"]}');
INSERT INTO detent_history VALUES ('order', 'parallel', 0, -3839799561507248949, 946900800000, 'STARTED', '{"trigger":"(start)","states":["New"]}');
INSERT INTO detent_history VALUES ('order', 'parallel', 1, -1333905480444595920, 946900800000, 'APPLIED', '{"event":"pay","states":["Charging"]}');
INSERT INTO detent_history VALUES ('order', 'held', 0, -5511388848881697327, 946900800000, 'STARTED', '{"trigger":"(start)","states":["New"]}');
INSERT INTO detent_history VALUES ('order', 'held', 1, 4021596779610424640, 946900800000, 'APPLIED', '{"event":"pay","states":["Charging"]}');
INSERT INTO detent_history VALUES ('order', 'held-upgraded', 0, 1222201148391213063, 946900800000, 'STARTED', '{"trigger":"(start)","states":["New"]}');
INSERT INTO detent_history VALUES ('order', 'held-upgraded', 1, -1893969369141507531, 946900800000, 'APPLIED', '{"event":"pay","states":["Charging"]}');
INSERT INTO detent_history VALUES ('order', 'timer-parked', 1, -1627634334442848805, 946861200000, 'APPLIED', '{"trigger":"after 1h","states":["New"],"emitted":["reminder"]}');
INSERT INTO detent_history VALUES ('order', 'timer-claimed', 1, 7227828943864876494, 946863000000, 'APPLIED', '{"trigger":"after 1h","states":["New"],"emitted":["reminder"]}');
INSERT INTO detent_history VALUES ('order', 'timer-overdue', 1, 8259141129128599836, 946863005000, 'APPLIED', '{"trigger":"after 1h","states":["New"],"emitted":["reminder"]}');
INSERT INTO detent_history VALUES ('order', 'expired', 1, 2133478030205759333, 946861200000, 'APPLIED', '{"trigger":"after 1h","states":["New"],"emitted":["reminder"]}');
INSERT INTO detent_history VALUES ('order', 'held', 2, -2191068735383372720, 946900800000, 'ATTEMPTED', '{"trigger":"attempt 1 of 3 at ''charge'' succeeded","states":["Charging"]}');
INSERT INTO detent_history VALUES ('order', 'keys', 4, -1368505325860458523, 946900800000, 'ATTEMPTED', '{"trigger":"attempt 1 of 3 at ''charge'' succeeded","states":["Charging"]}');
INSERT INTO detent_history VALUES ('order', 'parallel', 2, -8718726718268278041, 946900800000, 'ATTEMPTED', '{"trigger":"attempt 1 of 3 at ''charge'' succeeded","states":["Charging"]}');
INSERT INTO detent_history VALUES ('order', 'held-upgraded', 2, -6255864730319705503, 946900800000, 'ATTEMPTED', '{"trigger":"attempt 1 of 3 at ''charge'' succeeded","states":["Charging"]}');
INSERT INTO detent_history VALUES ('order', 'task-failed', 2, 2682968174270621788, 946900800000, 'ATTEMPTED', '{"trigger":"attempt 1 of 3 at ''charge'' failed","states":["Charging"]}');
INSERT INTO detent_history VALUES ('order', 'parallel', 3, -5835464623731354430, 946900800000, 'APPLIED', '{"trigger":"done:charge","states":["Picking","Unbilled"]}');
INSERT INTO detent_history VALUES ('order', 'held-upgraded', 3, 5150754666246268363, 946900800000, 'APPLIED', '{"trigger":"done:charge","states":["Picking","Unbilled"]}');
INSERT INTO detent_history VALUES ('order', 'keys', 5, -5265596105722801845, 946900800000, 'APPLIED', '{"trigger":"done:charge","states":["Picking","Unbilled"]}');
INSERT INTO detent_history VALUES ('order', 'held', 3, 3567966565693131760, 946900800000, 'APPLIED', '{"trigger":"done:charge","states":["Picking","Unbilled"]}');
INSERT INTO detent_history VALUES ('order', 'task-failed', 3, 8151976065679933818, 946900800000, 'LAPSED', '{"trigger":"failed:charge","states":["Charging"]}');
INSERT INTO detent_history VALUES ('order', 'parallel', 4, 4314790620890584487, 946900800000, 'APPLIED', '{"event":"pick","states":["Boxing","Unbilled"]}');
INSERT INTO detent_history VALUES ('order', 'held', 4, 1968815649617931792, 946900800000, 'APPLIED', '{"event":"pick","states":["Boxing","Unbilled"]}');
INSERT INTO detent_history VALUES ('order', 'held-upgraded', 4, 5492141402910610474, 946900800000, 'APPLIED', '{"event":"pick","states":["Boxing","Unbilled"]}');
INSERT INTO detent_history VALUES ('order', 'held', 5, 2289845135204577287, 946900800000, 'APPLIED', '{"event":"hold","states":["Held"]}');
INSERT INTO detent_history VALUES ('order', 'imported', 4, 1060004724639580057, 946900800000, 'RESTORED', '{"trigger":"(restore)","states":["Boxing","Unbilled"]}');
INSERT INTO detent_history VALUES ('order', 'message-parked', 0, 1750442204699900854, 946944000000, 'STARTED', '{"trigger":"(start)","states":["New"]}');
INSERT INTO detent_history VALUES ('order', 'message-parked', 1, -4953458868598812220, 946944000000, 'APPLIED', '{"event":"write","states":["New"],"emitted":["noted","indexed"]}');
INSERT INTO detent_history VALUES ('order', 'message-parked', 2, 7016238230705563212, 946944000000, 'APPLIED', '{"event":"write","states":["New"],"emitted":["noted","indexed"]}');
INSERT INTO detent_history VALUES ('order', 'message-parked', 3, -2257728042820222909, 946944000000, 'APPLIED', '{"event":"write","states":["New"],"emitted":["noted","indexed"]}');
INSERT INTO detent_history VALUES ('order', 'timer-fired', 1, -1571040257903222939, 946904400000, 'APPLIED', '{"trigger":"after 1h","states":["New"],"emitted":["reminder"]}');
INSERT INTO detent_history VALUES ('order', 'expired', 2, -6229063178172630158, 946944000000, 'APPLIED', '{"trigger":"after 1d","states":["Expired"],"emitted":["closed"]}');
INSERT INTO detent_history VALUES ('order', 'message-parked', 4, 535211892336761578, 946944040000, 'APPLIED', '{"event":"write","states":["New"],"emitted":["noted","indexed"]}');
INSERT INTO detent_history VALUES ('order', 'task-retry', 0, -2529975215938766597, 946945799500, 'STARTED', '{"trigger":"(start)","states":["New"]}');
INSERT INTO detent_history VALUES ('order', 'task-retry', 1, 8583751534218212036, 946945799500, 'APPLIED', '{"event":"pay","states":["Charging"]}');
INSERT INTO detent_history VALUES ('order', 'result-stored', 0, 8449882039738565422, 946945799500, 'STARTED', '{"trigger":"(start)","states":["New"]}');
INSERT INTO detent_history VALUES ('order', 'result-stored', 1, -6930404387294918679, 946945799500, 'APPLIED', '{"event":"pay","states":["Charging"]}');
INSERT INTO detent_history VALUES ('order', 'task-retry', 2, 2976273578472052928, 946945799500, 'ATTEMPTED', '{"trigger":"attempt 1 of 3 at ''charge'' failed","states":["Charging"]}');
INSERT INTO detent_history VALUES ('order', 'result-stored', 2, 4570758148175813392, 946945799500, 'ATTEMPTED', '{"trigger":"attempt 1 of 3 at ''charge'' succeeded","states":["Charging"]}');
INSERT INTO detent_history VALUES ('order', 'task-claimed', 0, -4893832300967338077, 946945800000, 'STARTED', '{"trigger":"(start)","states":["New"]}');
INSERT INTO detent_history VALUES ('order', 'task-claimed', 1, 4203786820278437980, 946945800000, 'APPLIED', '{"event":"pay","states":["Charging"]}');
INSERT INTO detent_history VALUES ('order', 'message-claimed', 0, 6541416815570380749, 946945800000, 'STARTED', '{"trigger":"(start)","states":["New"]}');
INSERT INTO detent_history VALUES ('order', 'message-claimed', 1, -8855525685449640014, 946945800000, 'APPLIED', '{"event":"write","states":["New"],"emitted":["noted","indexed"]}');
INSERT INTO detent_history VALUES ('order', 'task-waiting', 0, -3819358622569193803, 946945810000, 'STARTED', '{"trigger":"(start)","states":["New"]}');
INSERT INTO detent_history VALUES ('order', 'task-waiting', 1, 7841271316832580961, 946945810000, 'APPLIED', '{"event":"pay","states":["Charging"]}');
INSERT INTO detent_history VALUES ('order', 'task-left', 0, 5652198665983410099, 946945810000, 'STARTED', '{"trigger":"(start)","states":["New"]}');
INSERT INTO detent_history VALUES ('order', 'task-left', 1, 5476729874213841303, 946945810000, 'APPLIED', '{"event":"pay","states":["Charging"]}');
INSERT INTO detent_history VALUES ('order', 'task-left', 2, 2332097897073456283, 946945810000, 'APPLIED', '{"event":"cancel","states":["Canceled"],"emitted":["closed"]}');
INSERT INTO detent_history VALUES ('order', 'deferred', 0, 5241294355669715107, 946945810000, 'STARTED', '{"trigger":"(start)","states":["New"]}');
INSERT INTO detent_history VALUES ('order', 'deferred', 1, -6853120554287614056, 946945810000, 'DEFERRED', '{"event":"ship","states":["New"]}');
INSERT INTO detent_history VALUES ('order', 'deferred', 2, 4235731449811629588, 946945810000, 'DEFERRED', '{"event":"wrap","states":["New"]}');
INSERT INTO detent_history VALUES ('order', '注文-é🙂', 0, 5180496864470948497, 946945810000, 'STARTED', '{"trigger":"(start)","states":["New"]}');
INSERT INTO detent_history VALUES ('order', '注文-é🙂', 1, -926075950319231010, 946945810000, 'APPLIED', '{"event":"write","states":["New"],"emitted":["noted","indexed"]}');
INSERT INTO detent_history VALUES ('order', '注文-é🙂', 2, -4424007060998165771, 946945810000, 'APPLIED', '{"event":"write","states":["New"],"emitted":["noted","indexed"]}');
INSERT INTO detent_history VALUES ('order', '注文-é🙂', 3, 2362817206551264722, 946945810000, 'APPLIED', '{"event":"write","states":["New"],"emitted":["noted","indexed"]}');
INSERT INTO detent_history VALUES ('order', 'timer-waiting', 0, 8255912261726049834, 946945810000, 'STARTED', '{"trigger":"(start)","states":["New"]}');
INSERT INTO detent_history VALUES ('order', 'held-upgraded', 5, -1188747882291176497, 946945810000, 'APPLIED', '{"event":"hold","states":["OnHold"]}');
INSERT INTO detent_instance VALUES ('order', 'timer-overdue', 1, 1, 8259141129128599836, '{"format":1,"workflow":"order","version":1,"revision":1,"states":["New"],"data":{"total":0,"receipt":"","carrier":"","reminders":1,"gift":false,"notes":[]},"timers":[{"state":"New","after":"1h"},{"state":"New","after":"1d","due":"2000-01-04T00:30:05Z"}]}', '{"New":946859405000}', NULL);
INSERT INTO detent_instance VALUES ('order', 'parallel', 1, 4, 4314790620890584487, '{"format":1,"workflow":"order","version":1,"revision":4,"states":["Boxing","Unbilled"],"data":{"total":12.50,"receipt":"reçu-1","carrier":"","reminders":0,"gift":false,"notes":[]},"timers":[{"state":"Unbilled","after":"2d","due":"2000-01-05T12:00:00Z"}]}', '{"Open":946900800000,"Fulfilling":946900800000,"Packing":946900800000,"Boxing":946900800000,"Billing":946900800000,"Unbilled":946900800000}', NULL);
INSERT INTO detent_instance VALUES ('order', 'shipped', 1, 7, 7507332586003524351, '{"format":1,"workflow":"order","version":1,"revision":7,"states":["Shipped"],"data":{"total":12.50,"receipt":"reçu-1","carrier":"DHL","reminders":0,"gift":false,"notes":[]}}', '{"Shipped":946857600000}', 946857600000);
INSERT INTO detent_instance VALUES ('order', 'task-claimed', 1, 1, 4203786820278437980, '{"format":1,"workflow":"order","version":1,"revision":1,"states":["Charging"],"data":{"total":12.50,"receipt":"","carrier":"","reminders":0,"gift":false,"notes":[]},"tasks":[{"state":"Charging","run":"charge","key":"f1aa034d-22a6-32d7-8a89-57d7860d7302","attempt":1,"status":"waiting","due":"2000-01-04T00:30:00Z"}]}', '{"Charging":946945800000}', NULL);
INSERT INTO detent_instance VALUES ('order', 'timer-fired', 1, 1, -1571040257903222939, '{"format":1,"workflow":"order","version":1,"revision":1,"states":["New"],"data":{"total":0,"receipt":"","carrier":"","reminders":1,"gift":false,"notes":[]},"timers":[{"state":"New","after":"1h"},{"state":"New","after":"1d","due":"2000-01-04T12:00:00Z"}]}', '{"New":946900800000}', NULL);
INSERT INTO detent_instance VALUES ('order', 'held', 1, 5, 2289845135204577287, '{"format":1,"workflow":"order","version":1,"revision":5,"states":["Held"],"history":{"Deep":["Boxing","Unbilled"],"Shallow":["Fulfilling"]},"data":{"total":12.50,"receipt":"reçu-1","carrier":"","reminders":0,"gift":false,"notes":[]}}', '{"Held":946900800000}', NULL);
INSERT INTO detent_instance VALUES ('order', 'timer-parked', 1, 1, -1627634334442848805, '{"format":1,"workflow":"order","version":1,"revision":1,"states":["New"],"data":{"total":0,"receipt":"","carrier":"","reminders":1,"gift":false,"notes":[]},"timers":[{"state":"New","after":"1h"},{"state":"New","after":"1d","due":"2000-01-04T00:00:00Z"}]}', '{"New":946857600000}', NULL);
INSERT INTO detent_instance VALUES ('order', 'timer-claimed', 1, 1, 7227828943864876494, '{"format":1,"workflow":"order","version":1,"revision":1,"states":["New"],"data":{"total":0,"receipt":"","carrier":"","reminders":1,"gift":false,"notes":[]},"timers":[{"state":"New","after":"1h"},{"state":"New","after":"1d","due":"2000-01-04T00:30:00Z"}]}', '{"New":946859400000}', NULL);
INSERT INTO detent_instance VALUES ('order', 'imported', 1, 4, 1060004724639580057, '{"format":1,"workflow":"order","version":1,"revision":4,"states":["Boxing","Unbilled"],"data":{"total":12.50,"receipt":"reçu-1","carrier":"","reminders":0,"gift":false,"notes":[]},"timers":[{"state":"Unbilled","after":"2d","due":"2000-01-05T12:00:00Z"}]}', '{"Open":946900800000,"Fulfilling":946900800000,"Packing":946900800000,"Boxing":946900800000,"Billing":946900800000,"Unbilled":946900800000}', NULL);
INSERT INTO detent_instance VALUES ('order', 'task-retry', 1, 2, 2976273578472052928, '{"format":1,"workflow":"order","version":1,"revision":2,"states":["Charging"],"data":{"total":12.50,"receipt":"","carrier":"","reminders":0,"gift":false,"notes":[]},"tasks":[{"state":"Charging","run":"charge","key":"22d068a5-b2fc-3ad8-a2cd-056ff66bd4aa","attempt":2,"status":"waiting","due":"2000-01-04T01:29:59.500Z"}]}', '{"Charging":946945799500}', NULL);
INSERT INTO detent_instance VALUES ('order', 'keys', 1, 5, -5265596105722801845, '{"format":1,"workflow":"order","version":1,"revision":5,"states":["Picking","Unbilled"],"data":{"total":12.50,"receipt":"reçu-1","carrier":"","reminders":0,"gift":false,"notes":["fragile"]},"timers":[{"state":"Unbilled","after":"2d","due":"2000-01-05T12:00:00Z"}],"deferred":[{"event":"ship","payload":{"carrier":"Österreichische Post"}}]}', '{"Open":946900800000,"Fulfilling":946900800000,"Packing":946900800000,"Picking":946900800000,"Billing":946900800000,"Unbilled":946900800000}', NULL);
INSERT INTO detent_instance VALUES ('order', 'expired', 1, 2, -6229063178172630158, '{"format":1,"workflow":"order","version":1,"revision":2,"states":["Expired"],"data":{"total":0,"receipt":"","carrier":"","reminders":1,"gift":false,"notes":[]}}', '{"Expired":946944000000}', 946944000000);
INSERT INTO detent_instance VALUES ('order', 'task-failed', 1, 3, 8151976065679933818, '{"format":1,"workflow":"order","version":1,"revision":3,"states":["Charging"],"data":{"total":12.50,"receipt":"","carrier":"","reminders":0,"gift":false,"notes":[]},"tasks":[{"state":"Charging","run":"charge","key":"8c63af11-a7d4-3efd-bc5d-c33cd541e2bc","attempt":1,"status":"over"}]}', '{"Charging":946900800000}', NULL);
INSERT INTO detent_instance VALUES ('order', 'message-parked', 1, 4, 535211892336761578, '{"format":1,"workflow":"order","version":1,"revision":4,"states":["New"],"data":{"total":0,"receipt":"","carrier":"","reminders":0,"gift":false,"notes":["one","two","three","four"]},"timers":[{"state":"New","after":"1h","due":"2000-01-04T01:00:00Z"},{"state":"New","after":"1d","due":"2000-01-05T00:00:00Z"}]}', '{"New":946944000000}', NULL);
INSERT INTO detent_instance VALUES ('order', 'result-stored', 1, 2, 4570758148175813392, '{"format":1,"workflow":"order","version":1,"revision":2,"states":["Charging"],"data":{"total":12.50,"receipt":"","carrier":"","reminders":0,"gift":false,"notes":[]},"tasks":[{"state":"Charging","run":"charge","key":"33d418a6-19ce-3fe2-92f3-a476b7385c74","attempt":1,"status":"succeeded","due":"2000-01-04T00:29:59.500Z","result":{"receipt":"reçu-1"}}]}', '{"Charging":946945799500}', NULL);
INSERT INTO detent_instance VALUES ('order', 'message-claimed', 1, 1, -8855525685449640014, '{"format":1,"workflow":"order","version":1,"revision":1,"states":["New"],"data":{"total":0,"receipt":"","carrier":"","reminders":0,"gift":false,"notes":["sent?"]},"timers":[{"state":"New","after":"1h","due":"2000-01-04T01:30:00Z"},{"state":"New","after":"1d","due":"2000-01-05T00:30:00Z"}]}', '{"New":946945800000}', NULL);
INSERT INTO detent_instance VALUES ('order', 'task-waiting', 1, 1, 7841271316832580961, '{"format":1,"workflow":"order","version":1,"revision":1,"states":["Charging"],"data":{"total":12.50,"receipt":"","carrier":"","reminders":0,"gift":false,"notes":[]},"tasks":[{"state":"Charging","run":"charge","key":"37add21d-5fec-3a1f-9cd0-1abb497352b2","attempt":1,"status":"waiting","due":"2000-01-04T00:30:10Z"}]}', '{"Charging":946945810000}', NULL);
INSERT INTO detent_instance VALUES ('order', 'held-upgraded', 2, 5, -1188747882291176497, '{"format":1,"workflow":"order","version":2,"revision":5,"states":["OnHold"],"history":{"Deep":["Boxing","Unbilled"],"Shallow":["Fulfilling"]},"data":{"total":12.50,"receipt":"reçu-1","carrier":"","reminders":0,"gift":false,"notes":[],"channel":"web"}}', '{"OnHold":946945810000}', NULL);
INSERT INTO detent_instance VALUES ('order', 'task-left', 1, 2, 2332097897073456283, '{"format":1,"workflow":"order","version":1,"revision":2,"states":["Canceled"],"data":{"total":12.50,"receipt":"","carrier":"","reminders":0,"gift":false,"notes":[]}}', '{"Canceled":946945810000}', 946945810000);
INSERT INTO detent_instance VALUES ('order', 'deferred', 1, 2, 4235731449811629588, '{"format":1,"workflow":"order","version":1,"revision":2,"states":["New"],"data":{"total":0,"receipt":"","carrier":"","reminders":0,"gift":false,"notes":[]},"timers":[{"state":"New","after":"1h","due":"2000-01-04T01:30:10Z"},{"state":"New","after":"1d","due":"2000-01-05T00:30:10Z"}],"deferred":[{"event":"ship","payload":{"carrier":"ヤマト \"運輸\""}},{"event":"wrap","payload":{"fee":1.250,"gift":true}}]}', '{"New":946945810000}', NULL);
INSERT INTO detent_instance VALUES ('order', '注文-é🙂', 2, 3, 2362817206551264722, '{"format":1,"workflow":"order","version":2,"revision":3,"states":["New"],"data":{"total":0,"receipt":"","carrier":"","reminders":0,"gift":false,"notes":["l''été \\ 🙂","первый","第二","τρίτο"],"channel":"web"},"timers":[{"state":"New","after":"1h","due":"2000-01-04T01:30:10Z"},{"state":"New","after":"1d","due":"2000-01-05T00:30:10Z"}]}', '{"New":946945810000}', NULL);
INSERT INTO detent_instance VALUES ('order', 'timer-waiting', 2, 0, 8255912261726049834, '{"format":1,"workflow":"order","version":2,"revision":0,"states":["New"],"data":{"total":0,"receipt":"","carrier":"","reminders":0,"gift":false,"notes":[],"channel":"téléphone"},"timers":[{"state":"New","after":"1h","due":"2000-01-04T01:30:10Z"},{"state":"New","after":"1d","due":"2000-01-05T00:30:10Z"}]}', '{"New":946945810000}', NULL);
INSERT INTO detent_outcome VALUES ('order', 'shipped', 'last', '{"event":"ship","states":["Shipped"],"outcome":"applied","trigger":"ship","from":"Ready","state":"Shipped","emitted":["closed"]}');
INSERT INTO detent_outcome VALUES ('order', 'keys', 'zero', '{"event":"pay","states":["New"],"outcome":"refused","state":"New","why":"GUARD","reason":"nothing to pay","guard":"event.amount > 0","allowed":["pay","write"]}');
INSERT INTO detent_outcome VALUES ('order', 'keys', 'early', '{"event":"pick","states":["New"],"outcome":"refused","state":"New","why":"NOT_ALLOWED","reason":"''New'' does not take ''pick''","allowed":["pay","write"]}');
INSERT INTO detent_outcome VALUES ('order', 'keys', 'malformed', '{"event":"pay","states":["New"],"outcome":"refused","state":"New","why":"BAD_PAYLOAD","reason":"''amount'' must be a decimal, but is the string ''much''","allowed":["pay","write"]}');
INSERT INTO detent_outcome VALUES ('order', 'keys', 'note', '{"event":"write","states":["New"],"outcome":"applied","trigger":"write","from":"New","state":"New","emitted":["noted","indexed"]}');
INSERT INTO detent_outcome VALUES ('order', 'keys', 'later', '{"event":"ship","states":["New"],"outcome":"deferred","state":"New"}');
INSERT INTO detent_outcome VALUES ('order', 'keys', 'clé-鍵', '{"event":"pay","states":["Charging"],"outcome":"applied","trigger":"pay","from":"New","state":"Charging"}');
INSERT INTO detent_schema VALUES (1);
INSERT INTO detent_state VALUES ('order', 'Shipped', 946857600000, 'shipped');
INSERT INTO detent_state VALUES ('order', 'New', 946857600000, 'timer-parked');
INSERT INTO detent_state VALUES ('order', 'New', 946859400000, 'timer-claimed');
INSERT INTO detent_state VALUES ('order', 'New', 946859405000, 'timer-overdue');
INSERT INTO detent_state VALUES ('order', 'New', 946900800000, 'timer-fired');
INSERT INTO detent_state VALUES ('order', 'Charging', 946900800000, 'task-failed');
INSERT INTO detent_state VALUES ('order', 'Open', 946900800000, 'parallel');
INSERT INTO detent_state VALUES ('order', 'Fulfilling', 946900800000, 'parallel');
INSERT INTO detent_state VALUES ('order', 'Packing', 946900800000, 'parallel');
INSERT INTO detent_state VALUES ('order', 'Billing', 946900800000, 'parallel');
INSERT INTO detent_state VALUES ('order', 'Unbilled', 946900800000, 'parallel');
INSERT INTO detent_state VALUES ('order', 'Open', 946900800000, 'keys');
INSERT INTO detent_state VALUES ('order', 'Fulfilling', 946900800000, 'keys');
INSERT INTO detent_state VALUES ('order', 'Packing', 946900800000, 'keys');
INSERT INTO detent_state VALUES ('order', 'Picking', 946900800000, 'keys');
INSERT INTO detent_state VALUES ('order', 'Billing', 946900800000, 'keys');
INSERT INTO detent_state VALUES ('order', 'Unbilled', 946900800000, 'keys');
INSERT INTO detent_state VALUES ('order', 'Boxing', 946900800000, 'parallel');
INSERT INTO detent_state VALUES ('order', 'Held', 946900800000, 'held');
INSERT INTO detent_state VALUES ('order', 'Open', 946900800000, 'imported');
INSERT INTO detent_state VALUES ('order', 'Fulfilling', 946900800000, 'imported');
INSERT INTO detent_state VALUES ('order', 'Packing', 946900800000, 'imported');
INSERT INTO detent_state VALUES ('order', 'Boxing', 946900800000, 'imported');
INSERT INTO detent_state VALUES ('order', 'Billing', 946900800000, 'imported');
INSERT INTO detent_state VALUES ('order', 'Unbilled', 946900800000, 'imported');
INSERT INTO detent_state VALUES ('order', 'New', 946944000000, 'message-parked');
INSERT INTO detent_state VALUES ('order', 'Expired', 946944000000, 'expired');
INSERT INTO detent_state VALUES ('order', 'Charging', 946945799500, 'task-retry');
INSERT INTO detent_state VALUES ('order', 'Charging', 946945799500, 'result-stored');
INSERT INTO detent_state VALUES ('order', 'Charging', 946945800000, 'task-claimed');
INSERT INTO detent_state VALUES ('order', 'New', 946945800000, 'message-claimed');
INSERT INTO detent_state VALUES ('order', 'Charging', 946945810000, 'task-waiting');
INSERT INTO detent_state VALUES ('order', 'Canceled', 946945810000, 'task-left');
INSERT INTO detent_state VALUES ('order', 'New', 946945810000, 'deferred');
INSERT INTO detent_state VALUES ('order', 'New', 946945810000, '注文-é🙂');
INSERT INTO detent_state VALUES ('order', 'New', 946945810000, 'timer-waiting');
INSERT INTO detent_state VALUES ('order', 'OnHold', 946945810000, 'held-upgraded');
INSERT INTO detent_work VALUES ('order', 'timer-overdue', 'TIMER', '946945805000', 'after 1d', 1, '', 946945805000, NULL, 0, NULL, NULL);
INSERT INTO detent_work VALUES ('order', 'parallel', 'TIMER', '947073600000', 'after 2d', 1, '', 947073600000, NULL, 0, NULL, NULL);
INSERT INTO detent_work VALUES ('order', 'keys', 'TIMER', '947073600000', 'after 2d', 1, '', 947073600000, NULL, 0, NULL, NULL);
INSERT INTO detent_work VALUES ('order', 'imported', 'TIMER', '947073600000', 'after 2d', 1, '', 947073600000, NULL, 0, NULL, NULL);
INSERT INTO detent_work VALUES ('order', 'message-parked', 'TIMER', '946947600000', 'after 1h', 1, '', 946947600000, NULL, 0, NULL, NULL);
INSERT INTO detent_work VALUES ('order', 'timer-parked', 'TIMER', '946944000000', 'after 1d', 1, '', NULL, NULL, 3, 'dev.detent.StepFailedException: order: the action ''expire'' failed on New --after 1d--> Expired: java.io.IOException: the archive is down', 946944020000);
INSERT INTO detent_work VALUES ('order', 'task-retry', 'TASK', '22d068a5-b2fc-3ad8-a2cd-056ff66bd4aa/2', 'charge', 1, '{"format":1,"workflow":"order","version":1,"revision":2,"states":["Charging"],"data":{"total":12.50,"receipt":"","carrier":"","reminders":0,"gift":false,"notes":[]},"tasks":[{"state":"Charging","run":"charge","key":"22d068a5-b2fc-3ad8-a2cd-056ff66bd4aa","attempt":2,"status":"waiting","due":"2000-01-04T01:29:59.500Z"}]}', 946949399500, NULL, 0, NULL, NULL);
INSERT INTO detent_work VALUES ('order', 'result-stored', 'TIMER', '946945799500', 'done:charge', 1, '', 946945800500, NULL, 1, 'dev.detent.StepFailedException: order: the action ''book'' failed on Charging --done:charge--> {Picking, Unbilled}: java.io.IOException: the ledger is down', NULL);
INSERT INTO detent_work VALUES ('order', 'timer-claimed', 'TIMER', '946945800000', 'after 1d', 1, '', 946945830000, 5607795341586815478, 1, NULL, NULL);
INSERT INTO detent_work VALUES ('order', 'timer-fired', 'TIMER', '946987200000', 'after 1d', 1, '', 946987200000, NULL, 0, NULL, NULL);
INSERT INTO detent_work VALUES ('order', 'message-parked', 'MESSAGE', '0000000000000000002.000000001', 'indexed', 1, '{"format":1,"workflow":"order","version":1,"revision":2,"states":["New"],"data":{"total":0,"receipt":"","carrier":"","reminders":0,"gift":false,"notes":["one","two"]},"timers":[{"state":"New","after":"1h","due":"2000-01-04T01:00:00Z"},{"state":"New","after":"1d","due":"2000-01-05T00:00:00Z"}]}', NULL, NULL, 3, 'java.io.IOException: the bus is down', 946944020000);
INSERT INTO detent_work VALUES ('order', 'message-parked', 'MESSAGE', '0000000000000000003.000000000', 'noted', 1, '{"format":1,"workflow":"order","version":1,"revision":3,"states":["New"],"data":{"total":0,"receipt":"","carrier":"","reminders":0,"gift":false,"notes":["one","two","three"]},"timers":[{"state":"New","after":"1h","due":"2000-01-04T01:00:00Z"},{"state":"New","after":"1d","due":"2000-01-05T00:00:00Z"}]}', NULL, NULL, 0, NULL, NULL);
INSERT INTO detent_work VALUES ('order', 'message-parked', 'MESSAGE', '0000000000000000003.000000001', 'indexed', 1, '{"format":1,"workflow":"order","version":1,"revision":3,"states":["New"],"data":{"total":0,"receipt":"","carrier":"","reminders":0,"gift":false,"notes":["one","two","three"]},"timers":[{"state":"New","after":"1h","due":"2000-01-04T01:00:00Z"},{"state":"New","after":"1d","due":"2000-01-05T00:00:00Z"}]}', NULL, NULL, 0, NULL, NULL);
INSERT INTO detent_work VALUES ('order', 'message-parked', 'MESSAGE', '0000000000000000004.000000000', 'noted', 1, '{"format":1,"workflow":"order","version":1,"revision":4,"states":["New"],"data":{"total":0,"receipt":"","carrier":"","reminders":0,"gift":false,"notes":["one","two","three","four"]},"timers":[{"state":"New","after":"1h","due":"2000-01-04T01:00:00Z"},{"state":"New","after":"1d","due":"2000-01-05T00:00:00Z"}]}', 946944040000, NULL, 0, NULL, NULL);
INSERT INTO detent_work VALUES ('order', 'message-parked', 'MESSAGE', '0000000000000000004.000000001', 'indexed', 1, '{"format":1,"workflow":"order","version":1,"revision":4,"states":["New"],"data":{"total":0,"receipt":"","carrier":"","reminders":0,"gift":false,"notes":["one","two","three","four"]},"timers":[{"state":"New","after":"1h","due":"2000-01-04T01:00:00Z"},{"state":"New","after":"1d","due":"2000-01-05T00:00:00Z"}]}', 946944040000, NULL, 0, NULL, NULL);
INSERT INTO detent_work VALUES ('order', 'message-claimed', 'TIMER', '946949400000', 'after 1h', 1, '', 946949400000, NULL, 0, NULL, NULL);
INSERT INTO detent_work VALUES ('order', 'message-claimed', 'MESSAGE', '0000000000000000001.000000001', 'indexed', 1, '{"format":1,"workflow":"order","version":1,"revision":1,"states":["New"],"data":{"total":0,"receipt":"","carrier":"","reminders":0,"gift":false,"notes":["sent?"]},"timers":[{"state":"New","after":"1h","due":"2000-01-04T01:30:00Z"},{"state":"New","after":"1d","due":"2000-01-05T00:30:00Z"}]}', 946945800000, NULL, 0, NULL, NULL);
INSERT INTO detent_work VALUES ('order', 'task-claimed', 'TASK', 'f1aa034d-22a6-32d7-8a89-57d7860d7302/1', 'charge', 1, '{"format":1,"workflow":"order","version":1,"revision":1,"states":["Charging"],"data":{"total":12.50,"receipt":"","carrier":"","reminders":0,"gift":false,"notes":[]},"tasks":[{"state":"Charging","run":"charge","key":"f1aa034d-22a6-32d7-8a89-57d7860d7302","attempt":1,"status":"waiting","due":"2000-01-04T00:30:00Z"}]}', 946945830000, 5607795341586815478, 1, NULL, NULL);
INSERT INTO detent_work VALUES ('order', 'message-claimed', 'MESSAGE', '0000000000000000001.000000000', 'noted', 1, '{"format":1,"workflow":"order","version":1,"revision":1,"states":["New"],"data":{"total":0,"receipt":"","carrier":"","reminders":0,"gift":false,"notes":["sent?"]},"timers":[{"state":"New","after":"1h","due":"2000-01-04T01:30:00Z"},{"state":"New","after":"1d","due":"2000-01-05T00:30:00Z"}]}', 946945830000, 5607795341586815478, 1, NULL, NULL);
INSERT INTO detent_work VALUES ('order', 'task-waiting', 'TASK', '37add21d-5fec-3a1f-9cd0-1abb497352b2/1', 'charge', 1, '{"format":1,"workflow":"order","version":1,"revision":1,"states":["Charging"],"data":{"total":12.50,"receipt":"","carrier":"","reminders":0,"gift":false,"notes":[]},"tasks":[{"state":"Charging","run":"charge","key":"37add21d-5fec-3a1f-9cd0-1abb497352b2","attempt":1,"status":"waiting","due":"2000-01-04T00:30:10Z"}]}', 946945810000, NULL, 0, NULL, NULL);
INSERT INTO detent_work VALUES ('order', 'task-left', 'TASK', 'c4e182f8-c94d-30e9-ba59-ed623717b998/1', 'charge', 1, '{"format":1,"workflow":"order","version":1,"revision":1,"states":["Charging"],"data":{"total":12.50,"receipt":"","carrier":"","reminders":0,"gift":false,"notes":[]},"tasks":[{"state":"Charging","run":"charge","key":"c4e182f8-c94d-30e9-ba59-ed623717b998","attempt":1,"status":"waiting","due":"2000-01-04T00:30:10Z"}]}', 946945810000, NULL, 0, NULL, NULL);
INSERT INTO detent_work VALUES ('order', 'task-left', 'MESSAGE', '0000000000000000002.000000000', 'closed', 1, '{"format":1,"workflow":"order","version":1,"revision":2,"states":["Canceled"],"data":{"total":12.50,"receipt":"","carrier":"","reminders":0,"gift":false,"notes":[]}}', 946945810000, NULL, 0, NULL, NULL);
INSERT INTO detent_work VALUES ('order', 'deferred', 'TIMER', '946949410000', 'after 1h', 1, '', 946949410000, NULL, 0, NULL, NULL);
INSERT INTO detent_work VALUES ('order', '注文-é🙂', 'MESSAGE', '0000000000000000001.000000000', 'noted', 1, '{"format":1,"workflow":"order","version":1,"revision":1,"states":["New"],"data":{"total":0,"receipt":"","carrier":"","reminders":0,"gift":false,"notes":["l''été \\ 🙂","первый"]},"timers":[{"state":"New","after":"1h","due":"2000-01-04T01:30:10Z"},{"state":"New","after":"1d","due":"2000-01-05T00:30:10Z"}]}', 946945810000, NULL, 0, NULL, NULL);
INSERT INTO detent_work VALUES ('order', '注文-é🙂', 'MESSAGE', '0000000000000000001.000000001', 'indexed', 1, '{"format":1,"workflow":"order","version":1,"revision":1,"states":["New"],"data":{"total":0,"receipt":"","carrier":"","reminders":0,"gift":false,"notes":["l''été \\ 🙂","первый"]},"timers":[{"state":"New","after":"1h","due":"2000-01-04T01:30:10Z"},{"state":"New","after":"1d","due":"2000-01-05T00:30:10Z"}]}', 946945810000, NULL, 0, NULL, NULL);
INSERT INTO detent_work VALUES ('order', '注文-é🙂', 'MESSAGE', '0000000000000000002.000000000', 'noted', 1, '{"format":1,"workflow":"order","version":1,"revision":2,"states":["New"],"data":{"total":0,"receipt":"","carrier":"","reminders":0,"gift":false,"notes":["l''été \\ 🙂","первый","第二"]},"timers":[{"state":"New","after":"1h","due":"2000-01-04T01:30:10Z"},{"state":"New","after":"1d","due":"2000-01-05T00:30:10Z"}]}', 946945810000, NULL, 0, NULL, NULL);
INSERT INTO detent_work VALUES ('order', '注文-é🙂', 'MESSAGE', '0000000000000000002.000000001', 'indexed', 1, '{"format":1,"workflow":"order","version":1,"revision":2,"states":["New"],"data":{"total":0,"receipt":"","carrier":"","reminders":0,"gift":false,"notes":["l''été \\ 🙂","первый","第二"]},"timers":[{"state":"New","after":"1h","due":"2000-01-04T01:30:10Z"},{"state":"New","after":"1d","due":"2000-01-05T00:30:10Z"}]}', 946945810000, NULL, 0, NULL, NULL);
INSERT INTO detent_work VALUES ('order', '注文-é🙂', 'TIMER', '946949410000', 'after 1h', 2, '', 946949410000, NULL, 0, NULL, NULL);
INSERT INTO detent_work VALUES ('order', '注文-é🙂', 'MESSAGE', '0000000000000000003.000000000', 'noted', 2, '{"format":1,"workflow":"order","version":2,"revision":3,"states":["New"],"data":{"total":0,"receipt":"","carrier":"","reminders":0,"gift":false,"notes":["l''été \\ 🙂","первый","第二","τρίτο"],"channel":"web"},"timers":[{"state":"New","after":"1h","due":"2000-01-04T01:30:10Z"},{"state":"New","after":"1d","due":"2000-01-05T00:30:10Z"}]}', 946945810000, NULL, 0, NULL, NULL);
INSERT INTO detent_work VALUES ('order', '注文-é🙂', 'MESSAGE', '0000000000000000003.000000001', 'indexed', 2, '{"format":1,"workflow":"order","version":2,"revision":3,"states":["New"],"data":{"total":0,"receipt":"","carrier":"","reminders":0,"gift":false,"notes":["l''été \\ 🙂","первый","第二","τρίτο"],"channel":"web"},"timers":[{"state":"New","after":"1h","due":"2000-01-04T01:30:10Z"},{"state":"New","after":"1d","due":"2000-01-05T00:30:10Z"}]}', 946945810000, NULL, 0, NULL, NULL);
INSERT INTO detent_work VALUES ('order', 'timer-waiting', 'TIMER', '946949410000', 'after 1h', 2, '', 946949410000, NULL, 0, NULL, NULL);
ALTER TABLE ONLY detent_history
    ADD CONSTRAINT detent_history_pkey PRIMARY KEY (workflow, id, revision);
ALTER TABLE ONLY detent_instance
    ADD CONSTRAINT detent_instance_pkey PRIMARY KEY (workflow, id);
ALTER TABLE ONLY detent_outcome
    ADD CONSTRAINT detent_outcome_pkey PRIMARY KEY (workflow, id, event_key);
ALTER TABLE ONLY detent_schema
    ADD CONSTRAINT detent_schema_pkey PRIMARY KEY (version);
ALTER TABLE ONLY detent_state
    ADD CONSTRAINT detent_state_pkey PRIMARY KEY (workflow, state, entered_at, id);
ALTER TABLE ONLY detent_work
    ADD CONSTRAINT detent_work_pkey PRIMARY KEY (workflow, id, kind, item);
CREATE INDEX detent_instance_finished ON detent_instance USING btree (workflow, finished_at) WHERE (finished_at IS NOT NULL);
CREATE INDEX detent_work_due ON detent_work USING btree (workflow, kind, due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX detent_work_parked ON detent_work USING btree (workflow, id, kind, item) WHERE (parked_at IS NOT NULL);
