# problemtools asks for Java 21, which Debian 12 lacks.
java:
  compile: javac -encoding UTF-8 -sourcepath {path} -d {path} {files}
