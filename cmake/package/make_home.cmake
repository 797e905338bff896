# cmake -Djdk=FOLDER -Dfolder=FOLDER [-Djmod_tool=FOLDER] -P make_home.cmake
# Makes <folder>/home, a JDK home whose only VM is <folder>/libjvm.so, and <folder>/java, a link to its launcher.
#
# The home links to the JDK's files, so it is small and follows the JDK's updates. Its links into <folder> are relative.
cmake_minimum_required(VERSION 3.25)

set(home "${folder}/home")

# Sets `names` to what the JDK's `subfolder` holds.
function(list_folder subfolder)
    string(REGEX REPLACE "[][*?]" "[\\0]" literal "${jdk}/${subfolder}")
    file(GLOB names RELATIVE "${jdk}/${subfolder}" "${literal}/*")
    return(PROPAGATE names)
endfunction()

# link_folder(<subfolder> [<name to leave out>...])
function(link_folder subfolder)
    file(MAKE_DIRECTORY "${home}/${subfolder}")
    list_folder(${subfolder})
    foreach(name IN LISTS names)
        cmake_path(SET target NORMALIZE "${jdk}/${subfolder}/${name}")
        if(NOT name IN_LIST ARGN AND NOT EXISTS "${target}/libjvm.so")
            file(CREATE_LINK "${target}" "${home}/${subfolder}/${name}" SYMBOLIC)
        endif()
    endforeach()
endfunction()

file(REMOVE_RECURSE "${home}")
link_folder(. bin jmods lib)
link_folder(lib jvm.cfg)
link_folder(lib/server libjvm.so classes.jsa classes_nocoops.jsa)
file(CREATE_LINK ../../../libjvm.so "${home}/lib/server/libjvm.so" SYMBOLIC)
file(WRITE "${home}/lib/jvm.cfg" "-server KNOWN\n-client IGNORE\n")

# A launcher finds its home from its own real path, so these are copies. Each only calls the JDK's libjli.so.
file(MAKE_DIRECTORY "${home}/bin")
list_folder(bin)
foreach(name IN LISTS names)
    if(EXISTS "${jdk}/bin/${name}" AND NOT IS_DIRECTORY "${jdk}/bin/${name}")
        file(COPY_FILE "${jdk}/bin/${name}" "${home}/bin/${name}")
    endif()
endforeach()
file(CREATE_LINK home/bin/java "${folder}/java" SYMBOLIC)

# jlink and jpackage take an image's VM from java.base.jmod.
if(jmod_tool AND EXISTS "${jdk}/jmods/java.base.jmod")
    link_folder(jmods java.base.jmod)
    set(ENV{LC_ALL} C.UTF-8)  # Java reads file names in the locale's encoding.
    foreach(variable IN ITEMS JAVA_TOOL_OPTIONS JDK_ALTERNATE_VM JDK_JAVA_OPTIONS _JAVA_OPTIONS)
        unset(ENV{${variable}})
    endforeach()
    execute_process(
        COMMAND "${jdk}/bin/java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp . ReplaceVm
                "${jdk}/jmods/java.base.jmod" "${folder}/libjvm.so" "${home}/jmods/java.base.jmod"
        WORKING_DIRECTORY "${jmod_tool}"
        COMMAND_ERROR_IS_FATAL ANY)
endif()
