"""Words that turn up in signatures and name nobody."""

from profiles.text import word_set

# Default logins, unedited templates and mailboxes that a group shares.
NOBODY = word_set("""
    a abc account admin administrator admins anon anonymous apache author authors automation azureuser bar bot build
    builder builds centos changeme ci cloud coder codespace committer company contributor contributors core debian
    default demo deploy dev devel developer developers development devnull devops devs docker dummy ec2 ec2user email
    empty eng engineering fake first firstname foo foobar full ghost gitpod guest help here host intern invalid it
    jenkins jovyan kali lab last lastname local localhost login macbook maintainer maintainers my myname na name nil no
    nobody noemail none noname noreply not null office opensource ops oss owner pair pairing pc person pi placeholder
    private release reply root runner security server service shared someone staff student super superuser support
    sysadmin system team temp test tester testing the tmp ubuntu undefined unknown user username users vagrant vscode
    web webmaster www wwwdata x xx xxx you your youremail yourname
""")

PAIRING = word_set("mob mobbing pair pairing pairs")

# What people put before the @ of a domain of their own. At a company the same mailbox is anybody's.
MAILBOXES = word_set("code coding commit commits contact gh git github gitlab hello hey hi i info mail me public work")

# A word this long is otherwise taken for a handle that one person chose.
LONG_GIVEN_NAMES = word_set("""
    abdullah abdulrahman abhijeet abhishek alejandra alejandro aleksandar aleksander aleksandr aleksandra alessandra
    alessandro alexander alexandr alexandra alexandre alexandros alexandru anastasia annabelle antonella benedict
    benedikt benjamin bernhard brittany carolina caroline catherine charlotte christian christina christine christoph
    christophe christopher clarence constantin cristian cristiano cristina danielle dimitris dimitrios domenico
    dominique ekaterina elisabeth elizabeth emmanuel federico ferdinand fernanda fernando francesca francesco francisco
    francois franklin frederic frederick frederik friedrich gabriela gabriele gabriella geoffrey georgios giovanni
    giuseppe gregoire grzegorz guilherme guillaume guillermo henrique himanshu isabella isabelle jacqueline jennifer
    jeremiah johannes jonathan jonathon josephine katarzyna katharina katherine kathleen kimberly konstantin
    konstantinos kristian kristina krzysztof laurence lawrence leonardo madeleine magdalena margaret matthias
    matthieu mauricio maximilian michelle mitchell mohammad mohammed muhammad muhammed nathalie nathaniel nicholas
    oleksandr patricia philippe prashant priyanka riccardo salvatore samantha santiago sebastian sebastien shashank
    siddhant siddharth stanislav stephane stephanie theodore thibault thorsten valentin valentina veronica victoria
    vincenzo vladimir vladislav wojciech wolfgang xiaodong xiaofeng xiaoming yaroslav
""")

# Family names with tens of millions of bearers.
COMMON_FAMILY_NAMES = word_set("""
    ahmed ali chen das garcia guo gupta he hu huang jain khan kim kumar lee li lin liu lu ma nguyen park patel sharma
    silva singh sun tran wang wu xu yadav yang yu zhang zhao zhou zhu
""")

PARTICLES = word_set("af al bin da das de del della den der di do dos du el la le ten ter van von zu")
