words = File.read('pom.xml').scan(/\w+/) * 500
initials = Fiber.new { Fiber.yield words.group_by { |word| word[0] }.transform_values(&:size).sort }
p initials.resume, (1..100).reduce(:*)
