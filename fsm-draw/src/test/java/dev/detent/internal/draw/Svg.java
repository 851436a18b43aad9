package dev.detent.internal.draw;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** An SVG document as an XML parser reads it. */
record Svg(Element root) {
    private static final Pattern POINT = Pattern.compile("(-?\\d+),(-?\\d+)");

    record Area(String what, int left, int top, int right, int bottom) {
        boolean overlaps(Area other) {
            return left < other.right && other.left < right && top < other.bottom && other.top < bottom;
        }

        boolean holds(Area other) {
            return left <= other.left && other.right <= right && top <= other.top && other.bottom <= bottom;
        }
    }

    static Svg parse(String text) {
        try {
            return new Svg(DocumentBuilderFactory.newDefaultNSInstance()
                    .newDocumentBuilder()
                    .parse(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)))
                    .getDocumentElement());
        } catch (IOException | ParserConfigurationException | SAXException e) {
            throw new AssertionError("not XML: " + text, e);
        }
    }

    List<String> texts() {
        return all(root, "text").map(Element::getTextContent).toList();
    }

    List<String> tags() {
        return all(root, "*").map(Element::getTagName).distinct().toList();
    }

    Area boxOf(String name) {
        return box(groupOf(name));
    }

    long bordersOf(String name) {
        return all(groupOf(name), "rect").count();
    }

    /** Whatever overlaps, is cut off or is struck through. */
    List<String> flaws() {
        List<String> flaws = new ArrayList<>();
        Area page = box(root);
        List<Area> solids = new ArrayList<>();
        List<Area> keptClear = new ArrayList<>();
        for (Element group : all(root, "g").filter(g -> !is(g, "arrow")).toList()) {
            Area box = box(group);
            List<Area> lines = all(group, "text").map(Svg::extent).toList();
            if (!page.holds(box) || !lines.stream().allMatch(box::holds)) {
                flaws.add("cut off: " + box);
            }
            solids.addAll(is(group, "frame") ? lines : List.of(box));
            keptClear.addAll(is(group, "label") ? List.of() : lines);
        }
        for (int i = 0; i < solids.size(); i++) {
            Area one = solids.get(i);
            solids.stream().skip(i + 1).filter(one::overlaps).forEach(other -> flaws.add(one + " overlaps " + other));
        }
        all(root, "g")
                .filter(g -> is(g, "arrow"))
                .flatMap(Svg::segments)
                .forEach(segment -> keptClear.stream()
                        .filter(segment::overlaps)
                        .forEach(line -> flaws.add("struck through: " + line)));
        return flaws;
    }

    private Element groupOf(String name) {
        return (Element) all(root, "text")
                .filter(text -> text.getTextContent().equals(name))
                .findFirst()
                .orElseThrow()
                .getParentNode();
    }

    private static Stream<Area> segments(Element arrow) {
        List<int[]> points = POINT.matcher(first(arrow, "path").getAttribute("d"))
                .results()
                .map(point -> new int[] {Integer.parseInt(point.group(1)), Integer.parseInt(point.group(2))})
                .toList();
        return IntStream.range(1, points.size()).mapToObj(i -> {
            int[] a = points.get(i - 1);
            int[] b = points.get(i);
            return new Area(
                    "line", Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[0], b[0]), Math.max(a[1], b[1]));
        });
    }

    private static Area extent(Element text) {
        Font font = text.hasAttribute("font-weight") ? Font.NAME : Font.SMALL;
        int width = font.width(List.of(text.getTextContent()));
        int left = number(text, "x") - (text.getAttribute("text-anchor").equals("middle") ? width / 2 : 0);
        int top = number(text, "y") - font.size;
        return new Area(text.getTextContent(), left, top, left + width, top + font.lineHeight);
    }

    private static Area box(Element group) {
        Element rect = first(group, "rect");
        int x = number(rect, "x");
        int y = number(rect, "y");
        return new Area(group.getTextContent().strip(), x, y, x + number(rect, "width"), y + number(rect, "height"));
    }

    private static boolean is(Element group, String kind) {
        return group.getAttribute("class").equals(kind);
    }

    private static int number(Element element, String attribute) {
        return Integer.parseInt(element.getAttribute(attribute));
    }

    private static Element first(Element parent, String tag) {
        return all(parent, tag).findFirst().orElseThrow();
    }

    private static Stream<Element> all(Element parent, String tag) {
        NodeList found = parent.getElementsByTagName(tag);
        return IntStream.range(0, found.getLength()).mapToObj(i -> (Element) found.item(i));
    }
}
