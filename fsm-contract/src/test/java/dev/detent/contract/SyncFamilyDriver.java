package dev.detent.contract;

import dev.detent.Instance;
import dev.detent.Outcome;
import dev.detent.Workflow;
import java.lang.reflect.Member;
import java.util.Map;

final class SyncFamilyDriver implements FamilyDriver {
    private Instance<String, String, Void> root;

    @Override
    public Member start(Workflow<String, String, Void> workflow, Map<String, ?> data) {
        root = workflow.startWith(data);
        return new SyncMember(workflow, root);
    }

    @Override
    public Member deploy(Workflow<String, String, Void> workflow) {
        root = workflow.restore(root.snapshot());
        return new SyncMember(workflow, root);
    }

    @Override
    public void catchUp() {
        root.advance();
    }

    private record SyncMember(Workflow<String, String, Void> workflow, Instance<String, String, Void> view)
            implements Member {
        @Override
        public boolean send(String event, Object payload) {
            return view.fire(event, payload) instanceof Outcome.Applied;
        }

        @Override
        public void retryParked() {
            view.retryParked();
        }

        @Override
        public Member child(String name, String key) {
            return new SyncMember(workflow.child(name), view.child(workflow.child(name), key));
        }
    }
}
