# Reads metric, value, wins, losses and p. Prints the better method, then a sentence for the user.
$1 == "tree_gain" {
    print ($2 > 0 ? "with_source" : "alone")
    printf "\nThe source domain %s in cross-validation: %+.1f points (%d examples gained, %d lost, p = %.2g).\n",
        ($2 > 0 ? ($5 < 0.05 ? "helped" : "may have helped") : "did not help"), 100 * $2, $3, $4, $5
    print "The model was trained " ($2 > 0 ? "with" : "without") " it."
}
