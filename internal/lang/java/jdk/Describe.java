// Prints types.txt from the running JDK: java Describe.java > types.txt

import java.lang.reflect.*;
import java.util.*;
import java.util.stream.*;

class Describe {
    /** The types whose members are listed, by package. Their supertypes are listed too. */
    static final String COMMON = """
        java.lang Object String StringBuilder StringBuffer Boolean Character Byte Short Integer Long Float Double Void
          Math System Class ClassLoader Enum Record Thread ThreadLocal Runtime Runnable Iterable StackTraceElement
          Error AssertionError RuntimeException IllegalArgumentException IllegalStateException NullPointerException
          UnsupportedOperationException IndexOutOfBoundsException NumberFormatException ClassCastException
          InterruptedException ClassNotFoundException NoSuchMethodException IllegalAccessException ArithmeticException
        java.lang.annotation Annotation
        java.lang.ref SoftReference WeakReference
        java.lang.reflect Array Constructor Field Method Modifier GenericArrayType ParameterizedType TypeVariable
          WildcardType InvocationHandler InvocationTargetException
        java.io File Reader Writer BufferedReader BufferedWriter InputStreamReader OutputStreamWriter StringReader
          StringWriter PrintWriter PrintStream BufferedInputStream BufferedOutputStream ByteArrayInputStream
          ByteArrayOutputStream FileInputStream FileOutputStream FileReader FileWriter DataInputStream DataOutputStream
          IOException EOFException FileNotFoundException UncheckedIOException
        java.math BigDecimal BigInteger
        java.net URI URL HttpURLConnection InetAddress InetSocketAddress
        java.nio ByteBuffer CharBuffer
        java.nio.charset Charset StandardCharsets
        java.nio.file Files Path Paths
        java.text SimpleDateFormat ParseException
        java.time Duration Instant
        java.util ArrayDeque ArrayList Arrays BitSet Calendar Collections Comparator Date EnumMap EnumSet Enumeration
          HashMap HashSet IdentityHashMap LinkedHashMap LinkedHashSet LinkedList ListIterator Locale Map$Entry Objects
          Optional OptionalInt PriorityQueue Properties Random Stack StringJoiner TimeZone TreeMap TreeSet UUID
          WeakHashMap NoSuchElementException
        java.util.concurrent BlockingQueue Callable CompletableFuture ConcurrentHashMap CopyOnWriteArrayList
          CountDownLatch ExecutorService Executors ScheduledExecutorService TimeUnit ExecutionException
        java.util.concurrent.atomic AtomicBoolean AtomicInteger AtomicLong AtomicReference
        java.util.concurrent.locks ReentrantLock
        java.util.function BiConsumer BiFunction BiPredicate BinaryOperator BooleanSupplier Consumer Function
          IntConsumer IntFunction IntPredicate Predicate Supplier ToDoubleFunction ToIntFunction ToLongFunction
          UnaryOperator
        java.util.regex Matcher Pattern
        java.util.stream Collector Collectors IntStream Stream StreamSupport
        """;

    static final Map<String, Class<?>> listed = new TreeMap<>();

    public static void main(String[] arguments) throws ClassNotFoundException {
        String home = "";
        for (String word : COMMON.strip().split("\\s+")) {
            if (word.startsWith("java.")) {
                home = word;
            } else {
                add(Class.forName(home + "." + word));
            }
        }
        System.out.println("# Made by Describe.java from JDK " + Runtime.version().feature() + ". Do not edit.");
        listed.values().forEach(Describe::describe);
    }

    static void add(Class<?> type) {
        if (isPublic(type.getModifiers())) {
            listed.put(type.getSimpleName(), type);
        }
        parents(type).forEach(parent -> add(erasure(parent)));
    }

    static boolean isPublic(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }

    static Stream<Type> parents(Class<?> type) {
        return Stream.concat(Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()));
    }

    static Class<?> erasure(Type type) {
        return (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
    }

    /** Passes over the types that users cannot name. */
    static Stream<Type> publicParents(Class<?> type) {
        return parents(type).flatMap(
            parent -> isPublic(erasure(parent).getModifiers()) ? Stream.of(parent) : publicParents(erasure(parent)));
    }

    static void describe(Class<?> type) {
        String supers = publicParents(type).filter(parent -> parent != Object.class)
            .map(parent -> " " + spell(parent, type)).distinct().collect(Collectors.joining());
        System.out.println(type.getSimpleName() + " " + type.getPackageName() + supers);
        Set<String> members = new TreeSet<>();
        for (Field field : type.getDeclaredFields()) {
            if (isPublic(field.getModifiers())) {
                members.add(field.getName() + " field " + spell(field.getGenericType(), type));
            }
        }
        for (Method method : type.getDeclaredMethods()) {
            if (isPublic(method.getModifiers()) && !repeatsInherited(method)) {
                members.add(describe(method));
            }
        }
        members.forEach(member -> System.out.println("\t" + member));
    }

    /** A bridge is left out too, unless it is how a method of a hidden superclass is made public. */
    static boolean repeatsInherited(Method method) {
        Class<?> owner = method.getDeclaringClass();
        if (method.isBridge()) {
            return isPublic(owner.getSuperclass() == null ? Modifier.PUBLIC : owner.getSuperclass().getModifiers())
                || Stream.of(owner.getDeclaredMethods()).anyMatch(m -> !m.isBridge() && isAlike(m, method));
        }
        return publicParents(owner).flatMap(parent -> Stream.of(erasure(parent).getMethods())).anyMatch(inherited ->
            isAlike(inherited, method) && !Modifier.isStatic(method.getModifiers())
                && inherited.getGenericReturnType().getTypeName().equals(method.getGenericReturnType().getTypeName()));
    }

    static boolean isAlike(Method a, Method b) {
        return a.getName().equals(b.getName()) && Arrays.equals(a.getParameterTypes(), b.getParameterTypes());
    }

    static String describe(Method method) {
        Class<?> owner = method.getDeclaringClass();
        boolean isAbstract = Modifier.isAbstract(method.getModifiers());
        String sort = method.isVarArgs() ? "variadic" : isAbstract && owner.isInterface() ? "abstract" : "method";
        return Stream.concat(Stream.of(method.getGenericReturnType()), Stream.of(method.getGenericParameterTypes()))
            .map(type -> spell(type, owner)).collect(Collectors.joining(" ", method.getName() + " " + sort + " ", ""));
    }

    static String spell(Type type, Class<?> owner) {
        if (type instanceof Class<?> plain) {
            return plain.isArray() ? "[" + spell(plain.getComponentType(), owner) : plain.getSimpleName();
        } else if (type instanceof GenericArrayType array) {
            return "[" + spell(array.getGenericComponentType(), owner);
        } else if (type instanceof ParameterizedType generic) {
            return Stream.of(generic.getActualTypeArguments()).map(argument -> spell(argument, owner))
                .collect(Collectors.joining(",", erasure(generic).getSimpleName() + "<", ">"));
        } else if (type instanceof TypeVariable<?> variable) {
            int position = List.of(variable.getGenericDeclaration().getTypeParameters()).indexOf(variable);
            return (variable.getGenericDeclaration() == owner ? "$" : "%") + position;
        }
        WildcardType wildcard = (WildcardType) type;
        Type bound = wildcard.getLowerBounds().length > 0 ? wildcard.getLowerBounds()[0] : wildcard.getUpperBounds()[0];
        return bound == Object.class ? "?" : spell(bound, owner);
    }
}
