package dev.detent.spring.autoconfigure;

import dev.detent.console.ConsoleServlet;
import dev.detent.jdbc.WorkflowDatabase;
import dev.detent.jdbc.WorkflowEngine;
import dev.detent.spring.ConsoleAccessRule;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;

/** Serves the console, if it is enabled. An application that enables it without an access rule does not start. */
@AutoConfiguration(after = WorkflowEngineAutoConfiguration.class)
@ConditionalOnProperty(name = "detent.console.enabled", havingValue = "true")
public final class WorkflowConsoleAutoConfiguration {
    /** Fails if the console is enabled and cannot be served. */
    @Bean
    @Lazy(false)
    SmartInitializingSingleton workflowConsoleCheck(ApplicationContext context) {
        return () -> {
            if (!context.containsBean("workflowConsole")) {
                throw new WorkflowSetupException(
                        "The console is enabled, but it needs a servlet web application with dev.detent:fsm-console.",
                        "Add that dependency and Spring MVC's starter, or remove detent.console.enabled.");
            }
        };
    }

    /** Has the classes that only an application with the console has. */
    @Configuration(proxyBeanMethods = false)
    @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
    @ConditionalOnClass(name = "dev.detent.console.ConsoleServlet")
    static final class InServletContainer {
        @Bean
        ServletRegistrationBean<SpringConsoleServlet> workflowConsole(
                WorkflowEngine engine, DetentProperties properties, ObjectProvider<ConsoleAccessRule> rules) {
            DetentProperties.WebConsole console = properties.console();
            var servlet = new SpringConsoleServlet(
                    WorkflowDatabase.of(engine), ruleOf(console, rules.getIfAvailable()), console.allowWrites());
            var registration = new ServletRegistrationBean<>(servlet, folderOf(console.path()) + "/*");
            registration.setName("detentConsole");
            return registration;
        }

        private static ConsoleAccessRule ruleOf(DetentProperties.WebConsole console, @Nullable ConsoleAccessRule bean) {
            String role = console.role() == null ? "" : console.role().strip();
            if (role.isEmpty() == (bean == null)) {
                throw new WorkflowSetupException(
                        "The console is enabled with " + (bean == null ? "no access rule" : "two access rules") + ".",
                        "Either set detent.console.role to the role that may use it, or declare a ConsoleAccessRule"
                                + " bean.");
            }
            return bean != null
                    ? bean
                    : request -> request.isUserInRole(role) ? ConsoleServlet.Access.WRITE : ConsoleServlet.Access.NONE;
        }

        private static String folderOf(String path) {
            String folder = "/" + path.strip().replaceAll("^/+|/+$", "");
            if (!folder.matches("(/[\\w.~-]+)+")) {
                throw new WorkflowSetupException(
                        "The console's path '" + path + "' is not a folder below the application's root.",
                        "Set detent.console.path to one such as /detent.");
            }
            return folder;
        }
    }
}
