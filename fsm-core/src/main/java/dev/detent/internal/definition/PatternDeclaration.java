package dev.detent.internal.definition;

import dev.detent.internal.diagnostic.SourceExcerpt;
import java.util.Map;

/** A workflow written as a regular expression over events, with the named patterns that the expression may use. */
public record PatternDeclaration(SourceExcerpt text, Map<String, SourceExcerpt> definitions) {}
