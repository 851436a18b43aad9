package dev.detent.bench.kafka;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;

/** A real Kafka server in this JVM, on the loopback address. By default, it is a broker with its controller. */
public final class EmbeddedKafka implements AutoCloseable {
    private static final Uuid CLUSTER = new Uuid(1, 2);

    final String address;
    private final KafkaRaftServer server;

    /** Starts a new broker on free ports. */
    static EmbeddedKafka onFreePorts(Path folder) throws IOException {
        String address;
        String controller;
        try (ServerSocket one = freePort();
                ServerSocket other = freePort()) {
            address = "127.0.0.1:" + one.getLocalPort();
            controller = "127.0.0.1:" + other.getLocalPort();
        }
        return new EmbeddedKafka(folder, address, controller, Map.of());
    }

    /** Starts a server with further settings. It goes on with the data that the folder has, if any. */
    public EmbeddedKafka(Path folder, String address, String controller, Map<String, String> settings)
            throws IOException {
        this.address = address;
        Properties config = new Properties();
        config.put("process.roles", "broker,controller");
        config.put("node.id", "1");
        config.put("listeners", "PLAINTEXT://" + address + ",CONTROLLER://" + controller);
        config.put("controller.listener.names", "CONTROLLER");
        config.put("controller.quorum.voters", "1@" + controller);
        config.put("log.dirs", folder.resolve("log").toString());
        config.put("group.initial.rebalance.delay.ms", "0");
        config.put("offsets.topic.num.partitions", "1");
        config.put("offsets.topic.replication.factor", "1");
        config.put("transaction.state.log.num.partitions", "1");
        config.put("transaction.state.log.replication.factor", "1");
        config.put("transaction.state.log.min.isr", "1");
        config.put("log.cleaner.dedupe.buffer.size", "2097152");
        config.putAll(settings);
        Path file = folder.resolve("server.properties");
        try (Writer writer = Files.newBufferedWriter(file)) {
            config.store(writer, null);
        }
        if (!Files.exists(folder.resolve("log/meta.properties"))) {
            StorageTool.execute(
                    new String[] {"format", "--cluster-id=" + CLUSTER, "--config", file.toString()},
                    new PrintStream(OutputStream.nullOutputStream()));
        }
        server = new KafkaRaftServer(KafkaConfig.fromProps(config, false), Time.SYSTEM);
        server.startup();
    }

    private static ServerSocket freePort() throws IOException {
        return new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    }

    @Override
    public void close() {
        server.shutdown();
        server.awaitShutdown();
    }
}
