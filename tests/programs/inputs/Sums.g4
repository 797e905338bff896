grammar Sums;
sum: sum ('*' | '/') sum # Product | sum ('+' | '-') sum # Addition | '(' sum ')' # Group | NUMBER # Number;
NUMBER: [0-9]+;
SPACE: [ \t\r\n]+ -> skip;
