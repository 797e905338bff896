// @options -Dcom.sun.management.jmxremote -Djava.rmi.server.hostname=127.0.0.1 -Djdk.attach.allowAttachSelf=true
package library;

import static support.Report.show;

import com.sun.tools.attach.VirtualMachine;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** Finds the JMX agent that a property has started, and reads a bean through it, as jconsole would. */
public class JmxAgent {
    public static void main(String[] args) throws Exception {
        long id = ProcessHandle.current().pid();
        VirtualMachine vm = VirtualMachine.attach(Long.toString(id));
        String address = vm.getAgentProperties().getProperty("com.sun.management.jmxremote.localConnectorAddress");
        show("started once", vm.startLocalManagementAgent().equals(address));
        try (JMXConnector client = JMXConnectorFactory.connect(new JMXServiceURL(address))) {
            Object reported = client.getMBeanServerConnection().getAttribute(new ObjectName("java.lang:type=Runtime"), "Pid");
            show("same process", reported.equals(id));
        }
    }
}
