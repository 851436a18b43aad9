package dev.detent.internal.console.view;

import dev.detent.internal.console.http.Request;
import dev.detent.internal.console.http.Response;
import dev.detent.internal.console.http.Visitor;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.util.Map;

/** What every page of one request has around it. */
public record Frame(Request request, boolean hasDatabase, boolean hasFiles) {
    /** The templates are compiled by the build. They escape every value for the place in which it stands. */
    private static final TemplateEngine TEMPLATES = TemplateEngine.createPrecompiled(
            null, ContentType.Html, Frame.class.getClassLoader(), "dev.detent.internal.console.templates");

    public Visitor visitor() {
        return request.visitor();
    }

    /** Returns the page that the template of this name makes of the content. */
    public Response render(int status, String template, Object content) {
        StringOutput page = new StringOutput();
        TEMPLATES.render(template + ".jte", Map.of("frame", this, "page", content), page);
        return Response.html(status, page.toString());
    }
}
