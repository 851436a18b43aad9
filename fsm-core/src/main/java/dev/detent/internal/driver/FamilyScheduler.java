package dev.detent.internal.driver;

import dev.detent.StepFailedException;
import dev.detent.internal.pending.PendingWork;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides which member of a single-threaded family runs next. Cancellations and ends come first, in the order in which
 * they arose, and then the due work in order of time. Choosing a member takes O(log members) time, unless the member
 * has descendants. Not thread-safe.
 */
public final class FamilyScheduler {
    /** Without this limit, a parent whose children finish at once, and which then starts more, would never return. */
    private static final int MAX_GROUPS_IN_ONE_RUN = 1_000;

    private record Notice(FamilyMember member, Command<Void> command, long time) {}

    private final Queue<Notice> notices = new ArrayDeque<>();
    private final NavigableSet<FamilyMember> due =
            new TreeSet<>(Comparator.comparingLong((FamilyMember member) -> member.wakeTime)
                    .thenComparingLong(member -> member.serial));

    /** The members that the present run has found unable to catch up. They are listed again when it ends. */
    private final Set<FamilyMember> setAside = new HashSet<>();

    private final Map<FamilyMember, Integer> groupsStarted = new HashMap<>();
    private long serials;
    private boolean isInCall;

    long nextSerial() {
        return serials++;
    }

    void post(FamilyMember member, Command<Void> command, long time) {
        notices.add(new Notice(member, command, time));
    }

    void deliverNow(FamilyMember member, Command<Void> command, long time) {
        deliver(new Notice(member, command, time), failed -> false);
    }

    void noteGroupOf(FamilyMember member) {
        groupsStarted.merge(member, 1, Integer::sum);
    }

    void relist(FamilyMember member) {
        due.remove(member);
        member.wakeTime = member.runner().wakeTime();
        if (member.wakeTime != PendingWork.NEVER && !setAside.contains(member)) {
            due.add(member);
        }
    }

    /** Returns the earliest time at which any member has something to do, or {@link PendingWork#NEVER}. */
    public long nextWakeTime() {
        long ofNotices =
                notices.isEmpty() ? PendingWork.NEVER : notices.element().time();
        return Math.min(ofNotices, due.isEmpty() ? PendingWork.NEVER : due.first().wakeTime);
    }

    /** Returns whether a user's call to any member is under way. */
    public boolean isInCall() {
        return isInCall;
    }

    public void setInCall(boolean inCall) {
        isInCall = inCall;
    }

    /**
     * Runs the members until none has anything due. A step that fails stays due for the next run.
     *
     * @param throwsFor tests whether a member's failure ends the run. Each failure has been reported in any case
     */
    public void run(LongSupplier clock, Predicate<FamilyMember> throwsFor) {
        // Deadlines that pass during the run are left to the next, so that a short timer cannot keep the run going.
        long began = clock.getAsLong();
        try {
            while (true) {
                Notice notice = notices.isEmpty() ? nextWake(began, clock) : notices.remove();
                if (notice == null) {
                    return;
                }
                deliver(notice, throwsFor);
            }
        } finally {
            List<FamilyMember> waiting = List.copyOf(setAside);
            setAside.clear();
            groupsStarted.clear();
            waiting.forEach(this::relist);
        }
    }

    private @Nullable Notice nextWake(long began, LongSupplier clock) {
        while (!due.isEmpty() && due.first().wakeTime <= clock.getAsLong()) {
            FamilyMember member = due.first();
            boolean isLate = member.wakeTime > began
                    && !member.runner().interpreter().pendingWork().hasWorkDueAtOnce();
            if (!isLate && groupsStarted.getOrDefault(member.parent, 0) <= MAX_GROUPS_IN_ONE_RUN) {
                return new Notice(member, new Command.Wake<>(), limitOf(member, clock.getAsLong()));
            }
            putAside(member);
        }
        return null;
    }

    /** Returns how far a member may catch up without overtaking the due work of its ancestors or its descendants. */
    private long limitOf(FamilyMember member, long now) {
        long limit = now;
        for (FamilyMember above = member.parent; above != null; above = above.parent) {
            limit = due.contains(above) ? Math.min(limit, above.wakeTime - 1) : limit;
        }
        if (!member.runner().interpreter().family().groups().isEmpty()) {
            for (FamilyMember other : due) {
                if (other.wakeTime >= limit || other.isBelow(member)) {
                    return Math.min(limit, other.wakeTime);
                }
            }
        }
        return limit;
    }

    private void deliver(Notice notice, Predicate<FamilyMember> throwsFor) {
        FamilyMember member = notice.member();
        try {
            member.runner().drive(notice.command(), notice.time());
        } catch (StepFailedException failure) {
            putAside(member);
            if (throwsFor.test(member)) {
                throw failure;
            }
        }
        relist(member);
        if (notice.command() instanceof Command.Wake && member.wakeTime <= notice.time()) {
            putAside(member);
        }
    }

    private void putAside(FamilyMember member) {
        due.remove(member);
        setAside.add(member);
    }
}
