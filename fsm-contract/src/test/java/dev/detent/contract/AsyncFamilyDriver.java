package dev.detent.contract;

import dev.detent.InstanceView;
import dev.detent.Outcome;
import dev.detent.Workflow;
import dev.detent.async.AsyncRuntime;
import java.lang.reflect.Member;
import java.util.Map;
import java.util.Optional;

final class AsyncFamilyDriver implements FamilyDriver {
    private AsyncRuntime<String, String, Void> root;

    @Override
    public Member start(Workflow<String, String, Void> workflow, Map<String, ?> data) {
        root = AsyncRuntime.builder(workflow).build();
        AsyncDriver.await(root.startWith(ID, data));
        return new AsyncMember(workflow, root, ID);
    }

    @Override
    public Member deploy(Workflow<String, String, Void> workflow) {
        String snapshot = AsyncDriver.await(root.evict(ID));
        root.close();
        root = AsyncRuntime.builder(workflow).build();
        AsyncDriver.await(root.restore(ID, snapshot));
        return new AsyncMember(workflow, root, ID);
    }

    @Override
    public void close() {
        Optional.ofNullable(root).ifPresent(AsyncRuntime::close);
    }

    private record AsyncMember(
            Workflow<String, String, Void> workflow, AsyncRuntime<String, String, Void> runtime, String id)
            implements Member {
        @Override
        public boolean send(String event, Object payload) {
            return AsyncDriver.await(runtime.send(id, event, payload)) instanceof Outcome.Applied;
        }

        @Override
        public void retryParked() {
            AsyncDriver.await(runtime.retryParked(id));
        }

        @Override
        public InstanceView<String, Void> view() {
            return FamilyDriver.viewOf(workflow, id, AsyncDriver.await(runtime.snapshot(id)));
        }

        @Override
        public Member child(String name, String key) {
            return new AsyncMember(
                    workflow.child(name),
                    runtime.child(workflow.child(name)),
                    AsyncDriver.await(runtime.children(id)).get(key));
        }
    }
}
