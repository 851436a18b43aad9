package dev.detent.internal.inspect;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.detent.internal.sql.OverviewQueries;
import dev.detent.internal.sql.OverviewQueries.SuspectItem;
import dev.detent.internal.sql.SqlSession;
import dev.detent.jdbc.ParkedWork;
import dev.detent.jdbc.WorkflowOverview;
import dev.detent.jdbc.WorkflowOverview.Problem;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The implementation of {@link Problem}, and the grouping of work items into problems. */
record WorkProblem(
        Problem.Kind kind,
        Optional<ParkedWork.Kind> work,
        Optional<String> name,
        Optional<String> error,
        Optional<Instant> since,
        List<String> ids,
        boolean isPartial)
        implements Problem {
    /** Workers that keep up take due work long before this. */
    private static final Duration GRACE = Duration.ofMinutes(1);

    /** The most problems of one kind. The errors of the smaller ones are too varied to be read one by one. */
    private static final int MAX_OF_A_KIND = 20;

    /**
     * A UUID, a time, a long number in decimal or hexadecimal, or an id such as {@code req-17}. Codes such as 503,
     * 23505, AC01 and ORA-00001 tell errors apart, and so are not among them.
     */
    private static final Pattern VARYING_WORD = Pattern.compile(String.join(
            "|",
            "\\b\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}\\b",
            "\\b\\d{4}-\\d\\d-\\d\\d[T ][\\d:.]++",
            "(?<![\\w-])(\\d{6,}+|[\\da-f]{12,}+)\\b",
            "\\b[a-z]++[-_]\\d++\\b"));

    static List<Problem> allOf(SqlSession sql, OverviewQueries reads, int version, long now) throws SQLException {
        long overdue = now - GRACE.toMillis();
        List<Problem> problems = new ArrayList<>(grouped(Kind.PARKED, reads.parked(sql), item -> true));
        List<String> stranded =
                reads.strandedIds(sql, version).stream().sorted().toList();
        if (!stranded.isEmpty()) {
            problems.add(new WorkProblem(
                    Kind.STRANDED,
                    Optional.empty(),
                    Optional.empty(),
                    Optional.empty(),
                    Optional.empty(),
                    stranded,
                    stranded.size() == WorkflowOverview.MAX_COUNT));
        }
        for (ParkedWork.Kind work : List.of(ParkedWork.Kind.TIMER, ParkedWork.Kind.TASK, ParkedWork.Kind.CHILD)) {
            problems.addAll(grouped(Kind.OVERDUE, reads.dueBy(sql, work, overdue), item -> !item.isParked()));
        }
        problems.addAll(grouped(
                Kind.UNDELIVERED,
                reads.dueBy(sql, ParkedWork.Kind.MESSAGE, Long.MAX_VALUE),
                item -> !item.isParked() && (item.error() != null || item.time() <= overdue)));
        problems.sort(Comparator.comparing(Problem::kind)
                .thenComparing(problem -> -problem.ids().size()));
        return problems;
    }

    private static List<Problem> grouped(Kind kind, List<SuspectItem> read, Predicate<SuspectItem> isInTrouble) {
        boolean isPartial = read.size() == WorkflowOverview.MAX_COUNT;
        List<List<SuspectItem>> groups = read.stream()
                .filter(isInTrouble)
                .sorted(Comparator.comparingLong(SuspectItem::time))
                .collect(groupingBy(
                        item -> List.of(item.kind(), item.name(), causeOf(item)), LinkedHashMap::new, toList()))
                .values()
                .stream()
                .sorted(Comparator.comparing(group -> -group.size()))
                .toList();
        int separate = groups.size() <= MAX_OF_A_KIND ? groups.size() : MAX_OF_A_KIND - 1;
        List<Problem> problems = new ArrayList<>();
        groups.subList(0, separate).forEach(group -> problems.add(of(kind, group, true, isPartial)));
        groups.subList(separate, groups.size()).stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparingLong(SuspectItem::time))
                .collect(groupingBy(SuspectItem::kind, TreeMap::new, toList()))
                .forEach((work, rest) -> problems.add(of(kind, rest, false, isPartial)));
        return problems;
    }

    /** Returns the item's error without the parts that differ between instances with the same trouble. */
    private static String causeOf(SuspectItem item) {
        String error = requireNonNullElse(item.error(), "");
        String withoutId = item.id().isEmpty() || !error.contains(item.id())
                ? error
                : error.replaceAll("(?<!\\w)" + Pattern.quote(item.id()) + "(?!\\w)", "#");
        return VARYING_WORD.matcher(withoutId).replaceAll("#");
    }

    private static Problem of(Kind kind, List<SuspectItem> items, boolean haveOneCause, boolean isPartial) {
        SuspectItem first = items.get(0);
        // A delivery that is failing is due at its next try, which says nothing of when the trouble began.
        boolean hasTime = kind != Kind.UNDELIVERED || first.error() == null;
        return new WorkProblem(
                kind,
                Optional.of(first.kind()),
                Optional.of(first.name()).filter(name -> haveOneCause && !name.isEmpty()),
                Optional.ofNullable(first.error()).filter(error -> haveOneCause),
                Optional.of(Instant.ofEpochMilli(first.time())).filter(time -> hasTime),
                items.stream().map(SuspectItem::id).distinct().toList(),
                isPartial);
    }

    Problem masked(DeployedWorkflow workflow) {
        return new WorkProblem(
                kind, work, name, error.map(text -> workflow.maskOf(ids.get(0)).applyTo(text)), since, ids, isPartial);
    }
}
