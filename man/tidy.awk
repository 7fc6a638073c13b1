# Mends what mandoc -T lint objects to in lowdown's output.
after_heading && /^\.[LP]P$/ { next }
{ after_heading = 0; gsub(/\\f(C|\(CR|\[CR?\])/, "\\fB") }
/^\.TH/ { $2 = toupper($2) }
/^\.S[HS]$/ { getline title; print $0 " \"" title "\""; after_heading = 1; next }
/^\.S[HS] / { after_heading = 1 }
/^\.(EX|nf|TS)/ { literal = 1 }
/^\.(EE|fi|TE)/ { literal = 0 }
literal || /^\./ || length($0) < 80 { print; next }
{
    line = $1
    for (i = 2; i <= NF; i++)
        if (length(line " " $i) < 78)
            line = line " " $i
        else {
            print line
            line = ($i ~ /^[.']/ ? "\\&" : "") $i
        }
    print line
}
