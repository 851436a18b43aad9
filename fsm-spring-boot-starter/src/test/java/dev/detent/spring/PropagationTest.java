package dev.detent.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_NESTED;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_NOT_SUPPORTED;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_REQUIRES_NEW;

import com.zaxxer.hikari.HikariDataSource;
import dev.detent.StepFailedException;
import dev.detent.jdbc.TestDatabase;
import dev.detent.jdbc.WorkflowStore;
import java.util.List;
import java.util.function.BiConsumer;
import javax.sql.DataSource;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.context.ApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.orm.jpa.vendor.HibernateJpaVendorAdapter;
import org.springframework.transaction.UnexpectedRollbackException;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** A step commits with the innermost transaction that its call is in, and leaves nothing bound to the thread. */
class PropagationTest extends OnDoors {
    enum Setup {
        JDBC,
        LAZY,
        JPA
    }

    private void run(Setup setup, BiConsumer<ApplicationContext, WorkflowStore<String, String, Object>> test) {
        HikariDataSource pool = database(TestDatabase.Kind.POSTGRESQL).pool();
        var application = switch (setup) {
            case JDBC -> application(pool);
            case LAZY -> application(new LazyConnectionDataSourceProxy(pool));
            case JPA -> {
                var entities = new LocalContainerEntityManagerFactoryBean();
                entities.setDataSource(pool);
                entities.setPackagesToScan("dev.detent.spring.test");
                entities.setJpaVendorAdapter(new HibernateJpaVendorAdapter());
                entities.afterPropertiesSet();
                yield application(pool, new JpaTransactionManager(entities.getObject()));
            }
        };

        application.run(context -> {
            test.accept(context, withADoor(context));

            assertThat(TransactionSynchronizationManager.getResourceMap()).isEmpty();
            assertThat(pool.getHikariPoolMXBean().getActiveConnections()).isZero();
        });
    }

    private static TransactionTemplate transaction(ApplicationContext context, int propagation) {
        TransactionTemplate transaction = transaction(context);
        transaction.setPropagationBehavior(propagation);
        return transaction;
    }

    @ParameterizedTest
    @EnumSource
    void aStepOutlastsTheRollbackOfATransactionThatWasSuspended(Setup setup) {
        run(setup, (context, doors) -> {
            transaction(context).executeWithoutResult(status -> {
                doors.start("before");
                for (int propagation : List.of(PROPAGATION_REQUIRES_NEW, PROPAGATION_NOT_SUPPORTED)) {
                    transaction(context, propagation).executeWithoutResult(inner -> {
                        doors.start("in " + propagation);
                        doors.fire("in " + propagation, "open").orThrow();
                    });
                }
                doors.fire("a", "slide").orThrow();
                status.setRollbackOnly();
            });

            assertThat(doors.queries().instances().count()).isEqualTo(3);
            assertThat(state(doors)).isEqualTo("Shut");
            assertThat(heard).containsExactly("open", "open");
        });
    }

    /** Hibernate's dialect has no savepoints. */
    @ParameterizedTest
    @EnumSource(names = {"JDBC", "LAZY"})
    void aNestedTransactionTakesOnlyItsOwnStepsBack(Setup setup) {
        run(setup, (context, doors) -> {
            creak = () -> new JdbcTemplate(context.getBean("pool", DataSource.class)).execute("SELECT 1 / 0");

            transaction(context).executeWithoutResult(status -> {
                doors.start("b");
                assertThatThrownBy(() -> transaction(context, PROPAGATION_NESTED)
                                .execute(inner -> {
                                    doors.fire("b", "slide").orThrow();
                                    return doors.fire("a", "open");
                                }))
                        .isInstanceOf(StepFailedException.class);
                transaction(context, PROPAGATION_NESTED).execute(inner -> doors.fire("a", "slide"));
            });

            assertThat(doors.find("b").orElseThrow().state()).isEqualTo("Shut");
            assertThat(state(doors)).isEqualTo("Open");
            assertThat(heard).containsExactly("slide");
        });
    }

    @ParameterizedTest
    @EnumSource
    void aStepThatFailsJustBeforeTheCommitRollsTheTransactionBack(Setup setup) {
        run(setup, (context, doors) -> {
            creak = () -> {
                doors.start("by the action");
                throw new IllegalStateException("stuck");
            };

            assertThatThrownBy(() -> transaction(context).executeWithoutResult(status -> {
                        doors.start("b");
                        beforeCommit(() -> catchThrowable(() -> doors.fire("a", "open")));
                    }))
                    .isInstanceOf(UnexpectedRollbackException.class);

            assertThat(doors.queries().instances().count()).isOne();
        });
    }
}
