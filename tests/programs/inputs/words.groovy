import groovy.json.JsonOutput

def words = new File('pom.xml').text.findAll(/\w+/) * 500
String.metaClass.initial = { -> delegate[0] }
println JsonOutput.toJson(words.countBy { it.initial() }.sort())
