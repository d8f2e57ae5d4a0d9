"""Lists of words that the rules about signatures use: words that name nobody, and names that many people have."""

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

# Given names that two people in one repository may well both go by.
COMMON_GIVEN_NAMES = LONG_GIVEN_NAMES | word_set("""
    aaron abby abdul abel abhay abhi adam adel adi aditi aditya adrian ahmad aidan ajay akash akira al alan albert
    alberto alec aleksei alex alexei alexey alexis alfred alice alicia alina alison allan allen alvaro amanda amar
    amber amin amir amit amy ana anand anders andre andrea andreas andrei andres andrew andrey andy angel angela anil
    ankit ankur ann anna anne anthony antoine anton antonio anuj arjun arne arnold artem arthur artur arun ash ashish
    ashley austin axel ayush barbara barry bart bas ben bernard beth bill billy bin bjorn blake bo bob bobby boris
    brad brandon brendan brent brett brian bruce bruno bryan caleb cameron carl carla carlos carmen carol casey chad
    chang chao charles charlie cheng chloe chris cindy claire clara clark claude claudia claudio clement cody cole
    colin connor corey craig dale damian damien dan dana daniel daniela daniele danil danny dario darren dave david
    davide dean deepak denis dennis derek devin diana diego dima dirk dmitri dmitry dmytro dominic dominik don donald
    dong doug douglas drew duncan dustin dylan ed eddie edgar eduardo edward edwin egor elena eli elias elliot emil
    emily emma eric erica erik erin ethan eugene eva evan evgeny fabian fabio fan fatima fei felipe felix feng filip
    finn florian frank fred gabe gabriel gang gary gaurav gavin geoff georg george gerald glen glenn gordon grace
    graham grant greg gregory gustavo guy hai han hannah hans hao harry harsh hassan hector helen henri henrik henry
    hiro hong howard hua hugo hui hunter ian ibrahim igor ilya irene irina isaac ivan jack jackson jacky jacob jaime
    jake jakob jakub james jamie jan jane jared jason javier jay jean jeff jeffrey jen jenny jens jeremy jerome jerry
    jess jesse jessica jesus jia jian jie jim jimmy jin jing joao joe joel joey johan johann john johnny jon jonas
    jordan jorge jose joseph josh joshua joy juan jules julia julian julie julien julio jun justin kai kamil karan
    karen karl karthik kate katie keith kelly ken kenneth kenny kevin kiran kirill klaus kris krishna kumar kunal kurt
    kyle lance larry lars laura lauren laurent lei leo leon leonid lev levi lewis liam liang lily linda ling linus
    lisa logan long lorenzo louis luc luca lucas lucy luis luiz luka lukas lukasz luke maciej magnus manish manu
    manuel marc marcel marcelo marcin marco marcos marcus marek maria marie marina mario marius mark marko markus
    martin mary mason mat mateusz mathias mathieu matt matteo matthew max maxim maxime maya megan mehdi mehmet mia
    micah michael michal michel michele mick miguel mihai mika mikael mike mikhail milan miles min ming mitch mohamed
    mohit morgan moritz murat mustafa nate nathan naveen neal neil nic nick nico nicola nicolas nicole niels nik
    nikhil nikita niklas niko nikola nikolai nikolay nils nina nitin noah nora oleg oliver olivia olivier olga omar
    oscar owen pablo paolo pascal pat patrick paul paula paulo pavel pawel pedro peng per pete peter petr phil philip
    philipp phillip pierre piotr pooja pranav pratik praveen priya qi qiang quentin rachel rafael rahul raj rajesh
    ralf ralph ram ramon randy raphael raul ravi ray raymond rebecca remi rene rex ricardo rich richard rick ricky
    rishi rob robert roberto robin rodrigo roger rohan rohit roland roman ron ronald rory ross roy ruben rui ruslan
    russ russell ryan sachin sagar sahil sam sami samir samuel sandeep sandra sanjay sara sarah sascha sasha saurabh
    scott sean sergei sergey sergio seth shane shawn sheila shivam shubham sid simon simone sofia sophia sophie
    spencer stan stefan stefano stephan stephen steve steven stuart sumit sunil sunny suraj susan sven tao taylor ted
    terry theo thiago thomas tiago tim timo timothy tina tobias toby todd tom tomas tomasz tommy toni tony travis
    trevor tristan troy tyler umar uwe vadim varun vasily victor vijay viktor vikas vikram vince vincent vishal vitaly
    vitor vivek vlad walter warren wayne wei wen wes wesley will william xavier xiang xiao xin yan yash yi ying yong
    yuan yue yuki yun yuri yusuf zac zach zachary zack zhen zhi zoe
""")

# Family names with tens of millions of bearers.
COMMON_FAMILY_NAMES = word_set("""
    ahmed ali chen das garcia guo gupta he hu huang jain khan kim kumar lee li lin liu lu ma nguyen park patel sharma
    silva singh sun tran wang wu xu yadav yang yu zhang zhao zhou zhu
""")

PARTICLES = word_set("af al bin da das de del della den der di do dos du el la le ten ter van von zu")
