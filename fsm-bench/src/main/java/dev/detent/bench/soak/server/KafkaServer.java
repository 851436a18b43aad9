package dev.detent.bench.soak.server;

import dev.detent.bench.kafka.EmbeddedKafka;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;
import org.slf4j.LoggerFactory;

/**
 * A broker with its controller in a process of their own. The broker flushes each record to the disk. A client that has
 * come to {@link #port()} is sent on to the relay, and one that has come to {@link #directAddress()} stays there.
 */
public final class KafkaServer extends Server {
    private static final String READY_FILE = "broker-ready";
    private static final String BROKER_FOLDER = "broker";

    private final String directAddress;
    private final String controllerAddress;
    private final Relay relay;

    public KafkaServer(Workspace workspace) throws IOException {
        super(workspace);
        List<Integer> ports = Stream.generate(Server::freePort)
                .filter(free -> free != port())
                .distinct()
                .limit(2)
                .toList();
        directAddress = "127.0.0.1:" + ports.get(0);
        controllerAddress = "127.0.0.1:" + ports.get(1);
        relay = new Relay(port());
    }

    public String directAddress() {
        return directAddress;
    }

    /** Returns the relay that the broker advertises, which the caller must close. */
    public Relay relay() {
        return relay;
    }

    @Override
    Process launch() throws IOException {
        Files.deleteIfExists(workspace.folder().resolve(READY_FILE));
        return startLogged(
                Workspace.java(
                        KafkaServer.class,
                        List.of(directAddress, controllerAddress, "127.0.0.1:" + port(), "127.0.0.1:" + relay.port())),
                "KILL");
    }

    @Override
    boolean isReady() {
        return Files.exists(workspace.folder().resolve(READY_FILE));
    }

    /** Runs the controller and the broker in the working directory, until a signal comes or the input ends. */
    public static void main(String[] args) {
        try {
            boolean isRestart = Files.exists(Path.of(BROKER_FOLDER, "log"));
            EmbeddedKafka controller = startController(args[0], args[1]);
            if (isRestart) {
                awaitFencedBroker();
            }
            EmbeddedKafka broker = startBroker(args[0], args[1], args[2], args[3]);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                broker.close();
                controller.close();
            }));
            Files.createFile(Path.of(READY_FILE));
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException | RuntimeException failure) {
            LoggerFactory.getLogger(KafkaServer.class).error("The broker cannot start", failure);
        }
        Runtime.getRuntime().halt(1);
    }

    private static EmbeddedKafka startController(String direct, String controller) throws IOException {
        return new EmbeddedKafka(
                Files.createDirectories(Path.of("controller").toAbsolutePath()),
                direct,
                controller,
                Map.of(
                        "process.roles", "controller",
                        "listeners", "CONTROLLER://" + controller,
                        "broker.session.timeout.ms", "4000"));
    }

    /**
     * Waits until the controller has taken the partitions from the broker's last run. A broker that started sooner
     * would lead them for a moment and then lose them, and Kafka 4.4.0 drops a transaction's markers for a partition
     * that has no leader. The transaction would hang, which {@code docs/kafka-recovery.md} describes.
     */
    private static void awaitFencedBroker() throws IOException {
        if (!new StopSignal().await(Duration.ofMinutes(1), () -> countFencedBrokers() > 0)) {
            throw new IOException("the controller has not fenced the broker's last run");
        }
    }

    private static int countFencedBrokers() {
        try {
            var gauge = new ObjectName("kafka.controller:type=KafkaController,name=FencedBrokerCount");
            return (Integer) ManagementFactory.getPlatformMBeanServer().getAttribute(gauge, "Value");
        } catch (JMException failure) {
            throw new IllegalStateException("the controller has no count of fenced brokers", failure);
        }
    }

    private static EmbeddedKafka startBroker(String direct, String controller, String relayed, String relay)
            throws IOException {
        return new EmbeddedKafka(
                Files.createDirectories(Path.of(BROKER_FOLDER).toAbsolutePath()),
                direct,
                controller,
                Map.of(
                        "process.roles", "broker",
                        "node.id", "2",
                        "listeners", "PLAINTEXT://" + direct + ",RELAYED://" + relayed,
                        "advertised.listeners", "PLAINTEXT://" + direct + ",RELAYED://" + relay,
                        "listener.security.protocol.map", "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,RELAYED:PLAINTEXT",
                        "log.flush.interval.messages", "1",
                        "auto.create.topics.enable", "false",
                        // A controlled shutdown also leaves the partitions without a leader while the broker runs.
                        "controlled.shutdown.enable", "false",
                        "broker.heartbeat.interval.ms", "300",
                        "group.min.session.timeout.ms", "1000"));
    }
}
