"""All that the site's pages say, by the name that templates and scripts use."""

from ...i18n import N_

FRONT = {
    "headline": N_("See what a tensor is."),
    "pitch": N_(
        "A short course on the grids of numbers that every PyTorch program is built from. "
        "You run real Python, and pictures show what happens in memory."
    ),
    "start": N_("Start the course"),
    "goOn": N_("Continue: {lesson}"),
    "promise": N_("Nothing to install, no account and no GPU. You need only basic Python."),
    "tryIt": N_("Choose an operation, then point at a number."),
    "lessons": N_("The lessons"),
    "reference": N_("To look something up"),
    "languages": N_("Language"),
    "offlineTitle": N_("It runs on your device"),
    "offlineText": N_(
        "Python is downloaded once, when you first open a lesson. Then the course works offline too."
    ),
    "trueTitle": N_("What you learn is true in PyTorch"),
    "trueText": N_("The course uses tensorkit, a small library that is tested against PyTorch's results."),
    "checkedTitle": N_("Your answers are checked"),
    "checkedText": N_("Each exercise tells you at once whether you are right, and names the likely mistake."),
    "leave": N_("Remove my work from this browser"),
    "leaveQuestion": N_(
        "This can't be undone. Check first that you have the downloaded file. Remove your work?"
    ),
    "credit": N_(
        "The lessons and their translations were written by an AI model. No native speaker has reviewed them."
    ),
}

LESSON = {
    "home": N_("All lessons"),
    "run": N_("Run this cell"),
    "stop": N_("Stop"),
    "loading": N_("Python is loading. You can read meanwhile."),
    "waiting": N_("Python is loading. Your cell will run as soon as it is ready."),
    "ready": N_("Python is ready."),
    "running": N_("Running…"),
    "stopped": N_(
        "Python was stopped. What you typed is kept, but your variables are gone: "
        "run the cells again from the top."
    ),
    "runAgain": N_("Your answers are here, but Python has started afresh. Run the cells again from the top."),
    "loadFailed": N_("Python could not be loaded. Check your connection, and reload the page."),
    "reload": N_("Reload"),
    "needsScripts": N_("To run the code, turn on JavaScript in your browser."),
    "updated": N_("This lesson was updated. Your answers and your own cells are still in it."),
    "doubled": N_("Some cells had two different versions. Both are kept, one under the other."),
    "kept": N_("Your earlier answer"),
    "whereWorkLives": N_(
        "Your work is saved as you go, but only in this browser. "
        "Download it to keep it safe, to hand it in, or to go on elsewhere."
    ),
    "notSaved": N_("This browser can't save your work. Download it before you close this page."),
    "understood": N_("OK"),
    "close": N_("Close"),
    "myWork": N_("My work"),
    "download": N_("Download my work"),
    "yourName": N_("Your name, if you will hand the file in"),
    "nothingYet": N_("There is nothing to download yet. Open a lesson first."),
    "restore": N_("Load a downloaded file"),
    "restoreText": N_("When you load a file, its answers are added to the work that is already here."),
    "working": N_("One moment…"),
    "restored": N_("Your work was loaded. Lessons in the file: {count}"),
    "anotherName": N_(
        "The name in this file is “{theirs}”, but the work in this browser has the name “{ours}”. "
        "Join the two?"
    ),
    "notWork": N_(
        "Nothing was changed: this file is damaged, or is not a file of your work. "
        "Choose the ZIP file that you downloaded."
    ),
    "tooLarge": N_("It is larger than the limit of {megabytes} MB."),
    "failed": N_("That didn't work, and nothing was changed. Check your connection, and try again."),
    "afresh": N_("Start this lesson afresh"),
    "afreshText": N_("Your present version is kept here, so that you can bring it back."),
    "startedAfresh": N_("The lesson was reset. To get your earlier version back, open “My work”."),
    "earlier": N_("Earlier versions of this lesson"),
    "bringBack": N_("Bring back"),
    "broughtBack": N_("Your earlier answers are in the lesson again."),
}

WORDS = FRONT | LESSON
