package dev.detent.contract;

import dev.detent.InstanceView;
import dev.detent.Outcome;
import dev.detent.Workflow;
import dev.detent.jdbc.TestDatabase;
import dev.detent.jdbc.WorkflowStore;
import java.lang.reflect.Member;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

final class StoreFamilyDriver implements FamilyDriver {
    private final TestDatabase database;
    private WorkflowStore<String, String, Void> root;

    StoreFamilyDriver(TestDatabase.Kind kind) {
        database = new TestDatabase(kind);
    }

    @Override
    public Member start(Workflow<String, String, Void> workflow, Map<String, ?> data) {
        Member parent = deploy(workflow);
        root.startWith(ID, data);
        return parent;
    }

    @Override
    public Member deploy(Workflow<String, String, Void> workflow) {
        Optional.ofNullable(root).ifPresent(WorkflowStore::close);
        root = WorkflowStore.builder(workflow, database.pool())
                .pollInterval(Duration.ofMillis(5))
                .build();
        return new StoredMember(workflow, root, ID);
    }

    @Override
    public void close() {
        Optional.ofNullable(root).ifPresent(WorkflowStore::close);
        database.close();
    }

    private record StoredMember(
            Workflow<String, String, Void> workflow, WorkflowStore<String, String, Void> store, String id)
            implements Member {
        @Override
        public boolean send(String event, Object payload) {
            return store.fire(id, event, payload) instanceof Outcome.Applied;
        }

        @Override
        public void retryParked() {
            store.retryParked(id);
        }

        @Override
        public InstanceView<String, Void> view() {
            return store.find(id).orElseThrow();
        }

        @Override
        public Member child(String name, String key) {
            return new StoredMember(
                    workflow.child(name),
                    store.child(workflow.child(name)),
                    view().children().get(key));
        }
    }
}
