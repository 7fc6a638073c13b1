# Mends what mandoc -T lint objects to in lowdown's output.
/^\.TH/s/"satcheck[a-z-]*"/\U&/
/^\.S[HS]/{n;/^\.[LP]P$/d;}
