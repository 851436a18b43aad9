/** Diagrams of workflows: Mermaid, DOT and SVG. */
@SuppressWarnings("requires-automatic") // ELK and EMF have no module descriptors.
module dev.detent.draw {
    requires transitive dev.detent.core;
    requires org.eclipse.elk.alg.layered;
    requires org.eclipse.elk.core;
    requires org.eclipse.elk.graph;
    requires org.eclipse.emf.common;
    requires org.eclipse.emf.ecore;
    // ELK needs Guava, but has no module descriptor in which to require it.
    requires com.google.common;

    exports dev.detent.draw;
}
