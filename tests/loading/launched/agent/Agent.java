package agent;

public class Agent {
    public static void premain(String options) {
        System.out.println(Agent.class.getClassLoader() == ClassLoader.getSystemClassLoader());
    }
}
