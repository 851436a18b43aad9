package dev.detent.spring.autoconfigure;

import dev.detent.console.ConsoleServlet;
import dev.detent.jdbc.WorkflowDatabase;
import dev.detent.spring.ConsoleAccessRule;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import org.springframework.security.web.csrf.CsrfToken;

/** The console behind an application's access rule, whose forms also pass Spring Security's CSRF filter. */
@SuppressWarnings("serial") // A servlet is serializable only by inheritance, and no container serializes one.
final class SpringConsoleServlet extends ConsoleServlet {
    /** The name of the token's class, which only an application with Spring Security can load. */
    private static final String TOKEN_ATTRIBUTE = "org.springframework.security.web.csrf.CsrfToken";

    private final ConsoleAccessRule rule;
    private final boolean allowsWrites;

    SpringConsoleServlet(WorkflowDatabase database, ConsoleAccessRule rule, boolean allowsWrites) {
        super(database);
        this.rule = rule;
        this.allowsWrites = allowsWrites;
    }

    @Override
    protected Access accessOf(HttpServletRequest request) {
        Access access = rule.accessOf(request);
        return access == Access.WRITE && !allowsWrites ? Access.READ : access;
    }

    @Override
    protected Map<String, String> formFieldsOf(HttpServletRequest request) {
        Object attribute = request.getAttribute(TOKEN_ATTRIBUTE);
        if (attribute == null) {
            return Map.of();
        }
        CsrfToken token = (CsrfToken) attribute;
        return Map.of(token.getParameterName(), token.getToken());
    }
}
