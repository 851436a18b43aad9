package dev.detent.internal.compile.regions;

import dev.detent.internal.compile.resolve.Chart;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.StateHierarchy;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Chooses the triggers to follow from each configuration so that groups of regions move one after another. The rows
 * then number the sum of the groups' sizes, and not their product. Every row and edge is one of the whole chart, so a
 * run that is found among them is a real run.
 *
 * <p>A group passes the turn on in the first complete configuration that it is seen in. The groups that cannot complete
 * move before the others, each from where they all began. Use an object for one flattening.
 */
public final class SerialOrder implements BiPredicate<Configuration, Integer> {
    private final Chart chart;
    private final RegionGroups groups;
    private final Set<Integer> free;
    private final BitSet reachable;

    // The leaves with which each group begins and ends, by the group's first active region.
    private final Map<Integer, List<Integer>> beginnings = new HashMap<>();
    private final Map<Integer, List<Integer>> ends = new HashMap<>();

    private Configuration latest = Configuration.of();
    private Set<Integer> moving = Set.of();

    /**
     * Creates an order.
     *
     * @param free the groups that may move at any time, as the skeleton does
     */
    public SerialOrder(Chart chart, RegionGroups groups, Set<Integer> free, BitSet reachable) {
        this.chart = chart;
        this.groups = groups;
        this.free = free;
        this.reachable = reachable;
    }

    @Override
    public boolean test(Configuration from, Integer trigger) {
        if (!from.equals(latest)) {
            latest = from;
            moving = movingIn(from);
        }
        int group = groups.groupOfTrigger(trigger);
        return group == RegionGroups.SKELETON || free.contains(group) || moving.contains(group);
    }

    private Set<Integer> movingIn(Configuration from) {
        StateHierarchy tree = chart.hierarchy();
        Map<Integer, List<Integer>> leavesByGroup = from.states().stream()
                .collect(Collectors.groupingBy(groups::groupOf, TreeMap::new, Collectors.toList()));
        Set<Integer> endless = new HashSet<>();
        // A group that is complete stays so, and can therefore always be followed.
        Set<Integer> ended = new HashSet<>();
        Integer next = null;
        for (Map.Entry<Integer, List<Integer>> entry : leavesByGroup.entrySet()) {
            int group = entry.getKey();
            if (group == RegionGroups.SKELETON || free.contains(group)) {
                continue;
            }
            List<Integer> leaves = entry.getValue();
            List<Integer> regions = Lists.map(leaves, groups::regionOf);
            if (regions.stream().allMatch(region -> tree.isComplete(region, state -> tree.isActive(state, leaves)))) {
                ends.putIfAbsent(regions.get(0), leaves);
            }
            if (leaves.equals(ends.get(regions.get(0)))) {
                ended.add(group);
            } else if (!leaves.equals(beginnings.computeIfAbsent(regions.get(0), region -> leaves))) {
                return Set.of(group);
            } else if (!regions.stream().allMatch(region -> tree.isComplete(region, reachable::get))) {
                endless.add(group);
            } else if (next == null) {
                next = group;
            }
        }
        Set<Integer> result = ended.isEmpty() ? endless : ended;
        Stream.ofNullable(next).forEach(result::add);
        return result;
    }
}
