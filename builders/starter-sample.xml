<?xml version="1.0" encoding="UTF-8"?>
<!--
  A sample written for lexgraft in the form of a MediaWiki dump. It is not Wikipedia text.
  Disambiguation pages come first, then articles, then redirects.
-->
<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
<siteinfo>
  <sitename>lexgraft sample</sitename>
  <case>first-letter</case>
  <namespaces>
    <namespace key="0" case="first-letter"/>
    <namespace key="10" case="first-letter">Template</namespace>
    <namespace key="14" case="first-letter">Category</namespace>
  </namespaces>
</siteinfo>

<page><title>Apple (disambiguation)</title><ns>0</ns><id>1</id><revision><id>1</id>
<text xml:space="preserve">{{Wiktionary|apple}}
An '''[[apple]]''' is the fruit of a tree of the rose family.

'''Apple''' may also refer to:

== Plants ==
* [[Apple tree]], the tree that bears the fruit

== Companies ==
* [[Apple Inc.]], an American multinational company that makes consumer electronics and computers
* [[Apple Corps]], an entertainment company set up by the Beatles
** [[Apple Records]], a record label owned by Apple Corps
* [[Apple Bank]], a bank in New York City

== Films ==
* [[The Apple (1980 film)|''The Apple'' (1980 film)]], a musical film by Menahem Golan
* [[The Apple (1998 film)|''The Apple'' (1998 film)]], an Iranian film by Samira Makhmalbaf

== Television ==
* [[The Apple (Star Trek: The Original Series)|"The Apple" (''Star Trek'')]], a television episode of 1967

== See also ==
* [[Big Apple]], a nickname of New York City
* {{in title|Apple}}

{{Disambiguation}}</text>
</revision></page>

<page><title>Python</title><ns>0</ns><id>2</id><revision><id>2</id>
<text xml:space="preserve">'''Python''' may refer to:

== Animals ==
* [[Python (snake)]], a large snake that squeezes its prey
** [[Reticulated python]], the longest of these snakes

== Computing ==
* [[Python (programming language)]], a programming language created by Guido van Rossum

== Mythology ==
* [[Python (mythology)]], a dragon that Apollo killed at Delphi

== See also ==
* [[Monty Python]], a British comedy group

{{Disambiguation}}</text>
</revision></page>

<page><title>Ruby (disambiguation)</title><ns>0</ns><id>3</id><revision><id>3</id>
<text xml:space="preserve">A '''[[ruby]]''' is a precious stone, the red form of corundum.

'''Ruby''' may also refer to:

* [[Ruby (programming language)]], a programming language created by Yukihiro Matsumoto
* [[Ruby (color)|Ruby (colour)]], a deep shade of red

== See also ==
* [[Ruby on Rails]], a framework for websites

{{Disambiguation}}</text>
</revision></page>

<page><title>Java (disambiguation)</title><ns>0</ns><id>4</id><revision><id>4</id>
<text xml:space="preserve">{{Wiktionary|java}}
'''[[Java]]''' is an island of Indonesia.

'''Java''' may also refer to:

== Computing ==
* [[Java (programming language)]], an object-oriented programming language that runs on many platforms

== Food and drink ==
* [[Coffee|Java (drink)]], a drink brewed from roasted coffee beans

== See also ==
* [[JavaScript]], an unrelated language for web pages

{{Disambiguation}}</text>
</revision></page>

<page><title>Kernel</title><ns>0</ns><id>5</id><revision><id>5</id>
<text xml:space="preserve">'''Kernel''' may refer to:

== Computing ==
* [[Kernel (operating system)]], the central program of an operating system

== Plants ==
* [[Kernel (seed)]], the inner, edible part of a seed or nut

== See also ==
* [[Colonel]], a military rank that sounds the same

{{Disambiguation}}</text>
</revision></page>

<page><title>Mercury</title><ns>0</ns><id>6</id><revision><id>6</id>
<text xml:space="preserve">'''Mercury''' may refer to:

== Science ==
* [[Mercury (planet)]], the smallest planet, and the nearest to the Sun
* [[Mercury (element)]], a metallic chemical element that is liquid at room temperature

== Religion ==
* [[Mercury (mythology)]], the Roman god of commerce and messenger of the gods

== See also ==
* [[Project Mercury]], an American space programme

{{Disambiguation}}</text>
</revision></page>

<page><title>Amazon</title><ns>0</ns><id>7</id><revision><id>7</id>
<text xml:space="preserve">{{Wiktionary|amazon}}
'''Amazon''' may refer to:

== Places ==
* [[Amazon River]], a river in South America

== Business ==
* [[Amazon (company)]], an American company in online retail and cloud computing

== Mythology ==
* [[Amazons]], a nation of women warriors in Greek myth

== See also ==
* [[Amazon Kindle]], a device for reading books

{{Disambig}}</text>
</revision></page>

<page><title>Cloud (disambiguation)</title><ns>0</ns><id>8</id><revision><id>8</id>
<text xml:space="preserve">A '''[[cloud]]''' is a visible mass of water droplets or ice in the sky.

'''Cloud''' may also refer to:

* [[Cloud computing|Cloud (computing)]], a service that rents out computers and storage over the Internet

== See also ==
* [[Nebula]], gas and dust between the stars

{{Disambiguation}}</text>
</revision></page>

<page><title>Tablet</title><ns>0</ns><id>9</id><revision><id>9</id>
<text xml:space="preserve">'''Tablet''' may refer to:

== Computing ==
* [[Tablet computer]], a thin portable computer with a touchscreen

== Other uses ==
* [[Tablet (pharmacy)]], a dose of medicine pressed into a pill
* [[Clay tablet]], a slab that bears an ancient inscription

{{Disambiguation}}</text>
</revision></page>

<page><title>Stream (disambiguation)</title><ns>0</ns><id>10</id><revision><id>10</id>
<text xml:space="preserve">{{Wiktionary|stream}}
A '''[[stream]]''' is a natural body of running water.

'''Stream''' may also refer to:

* [[Streaming media|Stream (media)]], audio or video that is played as it arrives over the Internet

== See also ==
* [[Jet stream]], a band of fast wind high in the atmosphere

{{Disambiguation}}</text>
</revision></page>

<page><title>Tweet</title><ns>0</ns><id>11</id><revision><id>11</id>
<text xml:space="preserve">'''Tweet''' may refer to:

* [[Tweet (social media)]], a short message posted on Twitter
* [[Bird vocalization|Tweet (sound)]], the weak chirping sound of a small bird

== See also ==
* [[Tweeter]], a loudspeaker for high notes

{{Disambiguation}}</text>
</revision></page>

<page><title>Troll (disambiguation)</title><ns>0</ns><id>12</id><revision><id>12</id>
<text xml:space="preserve">A '''[[troll]]''' is a supernatural creature of Scandinavian folklore.

'''Troll''' may also refer to:

* [[Troll (Internet)]], a person who posts messages online to provoke others

{{Disambiguation}}</text>
</revision></page>

<page><title>Spam</title><ns>0</ns><id>13</id><revision><id>13</id>
<text xml:space="preserve">{{Wiktionary|spam}}
'''Spam''' may refer to:

* [[Spam (food)]], a canned meat made from pork
* [[Email spam]], unwanted email sent in bulk

== See also ==
* [[Junk mail]], advertising that comes by post

{{Disambiguation}}</text>
</revision></page>

<page><title>Shell</title><ns>0</ns><id>14</id><revision><id>14</id>
<text xml:space="preserve">'''Shell''' may refer to:

== Nature ==
* [[Seashell]], the hard covering of a sea animal

== Technology ==
* [[Shell (computing)]], a program that passes a user's commands to an operating system
** [[Unix shell]], such a program on Unix and Linux
* [[Shell (projectile)]], explosive ammunition for a large gun

== Companies ==
* [[Shell plc]], a British oil and gas company

{{Disambig}}</text>
</revision></page>

<page><title>Jaguar (disambiguation)</title><ns>0</ns><id>15</id><revision><id>15</id>
<text xml:space="preserve">The '''[[jaguar]]''' is a large spotted cat of the Americas.

'''Jaguar''' may also refer to:

* [[Jaguar Cars]], a British company known for luxury cars

== See also ==
* [[Jaguarundi]], a smaller American wild cat

{{Disambiguation}}</text>
</revision></page>

<page><title>Android</title><ns>0</ns><id>16</id><revision><id>16</id>
<text xml:space="preserve">{{Wiktionary|android}}
'''Android''' may refer to:

* [[Android (robot)]], a robot that looks like a human being
* [[Android (operating system)]], an operating system for smartphones and tablets, developed by Google

== See also ==
* [[Cyborg]], a being that is part machine

{{Disambiguation}}</text>
</revision></page>

<page><title>Cookie (disambiguation)</title><ns>0</ns><id>17</id><revision><id>17</id>
<text xml:space="preserve">A '''[[cookie]]''' is a small, flat, sweet cake.

'''Cookie''' may also refer to:

* [[HTTP cookie]], a piece of data that a website stores in a browser

{{Disambiguation}}</text>
</revision></page>

<page><title>Virus (disambiguation)</title><ns>0</ns><id>18</id><revision><id>18</id>
<text xml:space="preserve">A '''[[virus]]''' is an infectious agent that multiplies inside living cells.

'''Virus''' may also refer to:

* [[Computer virus]], a harmful program that copies itself into other programs

== See also ==
* [[Malware]], harmful software of any kind

{{Disambiguation}}</text>
</revision></page>

<page><title>Mouse (disambiguation)</title><ns>0</ns><id>19</id><revision><id>19</id>
<text xml:space="preserve">{{Wiktionary|mouse}}
A '''[[mouse]]''' is a small rodent with a long tail.

'''Mouse''' may also refer to:

* [[Computer mouse]], a hand-held device that moves a pointer on a screen

== See also ==
* [[Mousse]], a light, whipped dish

{{Disambiguation}}</text>
</revision></page>

<page><title>Bug</title><ns>0</ns><id>20</id><revision><id>20</id>
<text xml:space="preserve">'''Bug''' may refer to:

== Animals ==
* [[Hemiptera|True bug]], an insect with sucking mouthparts

== Technology ==
* [[Software bug]], a fault in a computer program
* [[Covert listening device|Bug (listening device)]], a small hidden microphone

{{Disambiguation}}</text>
</revision></page>

<page><title>Swift</title><ns>0</ns><id>21</id><revision><id>21</id>
<text xml:space="preserve">'''Swift''' may refer to:

== Animals ==
* [[Swift (bird)]], a fast-flying bird that resembles a swallow

== Computing ==
* [[Swift (programming language)]], a programming language developed by Apple

== People ==
* [[Jonathan Swift]] (1667–1745), an Anglo-Irish satirist

{{Disambig}}</text>
</revision></page>

<page><title>Rust (disambiguation)</title><ns>0</ns><id>22</id><revision><id>22</id>
<text xml:space="preserve">{{Wiktionary|rust}}
'''[[Rust]]''' is a reddish oxide that forms on damp iron.

'''Rust''' may also refer to:

* [[Rust (fungus)]], a fungus that causes disease in plants
* [[Rust (programming language)]], a programming language for fast, memory-safe software

== See also ==
* [[Corrosion]], the chemical decay of metals

{{Disambiguation}}</text>
</revision></page>

<page><title>Oracle (disambiguation)</title><ns>0</ns><id>23</id><revision><id>23</id>
<text xml:space="preserve">An '''[[oracle]]''' is a prophet through whom a god was believed to speak.

'''Oracle''' may also refer to:

* [[Oracle Corporation]], an American company that sells database software
** [[Oracle Database]], a database system made by Oracle Corporation

{{Disambiguation}}</text>
</revision></page>

<page><title>Chrome</title><ns>0</ns><id>24</id><revision><id>24</id>
<text xml:space="preserve">'''Chrome''' may refer to:

== Materials ==
* [[Chromium|Chrome (metal)]], the metallic element chromium, especially as a shiny plating

== Computing ==
* [[Google Chrome]], a web browser made by Google

{{Disambiguation}}</text>
</revision></page>

<page><title>Blackberry (disambiguation)</title><ns>0</ns><id>25</id><revision><id>25</id>
<text xml:space="preserve">{{Wiktionary|blackberry}}
The '''[[blackberry]]''' is the dark, edible fruit of the bramble.

'''Blackberry''' may also refer to:

* [[BlackBerry]], a line of smartphones with small keyboards

{{Disambiguation}}</text>
</revision></page>

<page><title>Drone</title><ns>0</ns><id>26</id><revision><id>26</id>
<text xml:space="preserve">'''Drone''' may refer to:

== Animals ==
* [[Drone (bee)]], a stingless male bee

== Technology ==
* [[Drone (aircraft)]], an aircraft with no pilot on board

== Music ==
* [[Drone (sound)]], a low note that is held without change

{{Disambiguation}}</text>
</revision></page>

<page><title>Avatar (disambiguation)</title><ns>0</ns><id>27</id><revision><id>27</id>
<text xml:space="preserve">An '''[[avatar]]''' is a Hindu deity in human or animal form.

'''Avatar''' may also refer to:

== Computing ==
* [[Avatar (computing)]], an image or figure that stands for a user

== Films ==
* [[Avatar (2009 film)|''Avatar'' (2009 film)]], a science fiction film by James Cameron

{{Disambiguation}}</text>
</revision></page>

<page><title>Thread</title><ns>0</ns><id>28</id><revision><id>28</id>
<text xml:space="preserve">{{Wiktionary|thread}}
'''Thread''' may refer to:

* [[Thread (yarn)]], a fine cord used in sewing
* [[Screw thread]], the spiral ridge around a screw

== Computing ==
* [[Thread (computing)]], a sequence of instructions that runs alongside others in a program
* [[Conversation thread]], an online discussion made of a message and its replies

{{Disambig}}</text>
</revision></page>

<page><title>Patch</title><ns>0</ns><id>29</id><revision><id>29</id>
<text xml:space="preserve">'''Patch''' may refer to:

* [[Patch (computing)]], a piece of software that corrects a program
* [[Transdermal patch]], an adhesive plaster that delivers a drug through the skin
* Patch, a piece of cloth sewn over a hole in [[clothing]]

{{Disambiguation}}</text>
</revision></page>

<page><title>Container (disambiguation)</title><ns>0</ns><id>30</id><revision><id>30</id>
<text xml:space="preserve">A '''[[container]]''' is any object that is used to hold things.

'''Container''' may also refer to:

* [[Shipping container]], a large steel box for freight
* [[Container (computing)]], a package of software that runs apart from other programs

{{Disambiguation}}</text>
</revision></page>

<page><title>Safari (disambiguation)</title><ns>0</ns><id>31</id><revision><id>31</id>
<text xml:space="preserve">{{Wiktionary|safari}}
A '''[[safari]]''' is an overland expedition to see or hunt wild animals.

'''Safari''' may also refer to:

* [[Safari (web browser)]], a web browser made by Apple

== See also ==
* [[Safari park]], a zoo that visitors drive through

{{Disambiguation}}</text>
</revision></page>

<page><title>Apple</title><ns>0</ns><id>32</id><revision><id>32</id>
<text xml:space="preserve">{{Short description|Edible fruit}}
{{Other uses}}
An '''apple''' is a round, crisp [[fruit]] with red, green or yellow skin that grows on the [[apple tree]]. Under the skin lies pale flesh, and at the centre a core with a few brown seeds. Growers pick apples in late summer and autumn, and a cold store keeps the fruit sound until spring. Most of the crop is eaten raw. The rest is pressed for juice and [[cider]], or baked in a pie. Cooks like to pair a sour apple with a softer fruit such as the [[blackberry]]. China harvests more apples than any other country. The apple and the [[pear]] are close relatives, and one [[orchard]] often holds both.

[[Category:Fruits]]</text>
</revision></page>

<page><title>Apple tree</title><ns>0</ns><id>33</id><revision><id>33</id>
<text xml:space="preserve">{{Short description|Tree grown for its fruit}}
An '''apple tree''' is a fruit tree of the rose family that is planted in [[orchard]]s for its [[apple]]s. Its wild ancestor still grows in the mountains of Kazakhstan. The tree drops its leaves in winter and opens pink and white blossom in spring, when a [[bee]] must carry pollen to each flower if it is to set fruit. An apple raised from seed seldom resembles its parent, so growers graft a twig of a good variety onto the roots of another tree. Enemies of the apple tree include the codling moth, whose larva tunnels into the fruit, and fungal diseases such as scab and [[Rust (fungus)|rust]].

[[Category:Trees]]</text>
</revision></page>

<page><title>Apple Inc.</title><ns>0</ns><id>34</id><revision><id>34</id>
<text xml:space="preserve">{{Short description|American technology company}}
'''Apple Inc.''' is an American multinational [[company]] that designs [[consumer electronics]], computers and software. Steve Jobs, Steve Wozniak and Ronald Wayne started the company in 1976, and it is run from Cupertino in California. Apple first earned its money from the [[personal computer]], but its largest business today is a [[smartphone]], the [[iPhone]]. The company also sells the [[iPad]] [[Tablet computer|tablet]], the Mac [[laptop]] and a watch. Apple writes the [[operating system]] for each device, along with the [[Safari (web browser)|Safari]] browser and the [[Swift (programming language)|Swift]] programming language. Its rivals include [[Google]], [[Microsoft]] and [[Samsung Electronics|Samsung]].

[[Category:Technology companies]]</text>
</revision></page>

<page><title>Apple Corps</title><ns>0</ns><id>35</id><revision><id>35</id>
<text xml:space="preserve">{{Short description|Company founded by the Beatles}}
'''Apple Corps''' is a British entertainment [[company]] that [[the Beatles]] set up in London in 1968 to look after their business. The name is a pun on the core of an [[apple]], and the logo shows the green fruit. Its best-known division is a record label, which released music by the band and by other artists such as Badfinger. For nearly thirty years the firm quarrelled on and off with the computer company [[Apple Inc.|Apple]] over who could use the name for music. The two companies settled in 2007, and three years later songs by the Beatles went on sale in the iTunes store.

[[Category:Entertainment companies]]</text>
</revision></page>

<page><title>Apple Bank</title><ns>0</ns><id>36</id><revision><id>36</id>
<text xml:space="preserve">{{Short description|Bank in New York}}
'''Apple Bank''' is an American [[bank]] that serves households and businesses in and around New York City. It opened in 1863 as a savings bank in Harlem and took the Apple name in 1983, borrowing from the nickname of the city, the Big Apple. The bank takes deposits, pays interest on savings and lends money against property. Customers can visit a branch, or check an account from a [[computer]] or through an [[Mobile app|app]] on a [[smartphone]]. The bank is no relation of the technology company [[Apple Inc.|Apple]] or of the music company [[Apple Corps]].

[[Category:Banks]]</text>
</revision></page>

<page><title>The Apple (1980 film)</title><ns>0</ns><id>37</id><revision><id>37</id>
<text xml:space="preserve">{{Short description|Musical film by Menahem Golan}}
'''''The Apple''''' is a 1980 musical [[film]] that Menahem Golan wrote and directed. It takes place in 1994, then still the future, when a sinister music company controls what people hear and wear. Two young singers enter a song contest and are offered a contract, which one signs and the other refuses. The story follows that of Adam and Eve, with fame as the forbidden [[fruit]]. Golan shot the film in West Berlin. Critics disliked it and few people bought tickets, but the movie later found a devoted audience at midnight screenings.

[[Category:Musical films]]</text>
</revision></page>

<page><title>The Apple (1998 film)</title><ns>0</ns><id>38</id><revision><id>38</id>
<text xml:space="preserve">{{Short description|Iranian film by Samira Makhmalbaf}}
'''''The Apple''''' is a 1998 Iranian [[film]], the first by the director Samira Makhmalbaf, who was still a teenager when she made it. It tells the true story of twin sisters in Tehran whose parents kept them shut indoors for about eleven years, until the neighbours wrote to the welfare office. The girls and their father play themselves, so the film is part drama and part documentary. An [[apple]], dangled on a string by a boy, draws the sisters along the street. The film was shown at the Cannes festival in the year of its release.

[[Category:Iranian films]]</text>
</revision></page>

<page><title>The Apple (Star Trek: The Original Series)</title><ns>0</ns><id>39</id><revision><id>39</id>
<text xml:space="preserve">{{Short description|1967 television episode}}
"'''The Apple'''" is a television episode from the second season of the [[science fiction]] series ''Star Trek'', first broadcast in 1967. Captain Kirk leads a party down to a [[planet]] that looks like a garden but has poisonous plants and exploding rocks. Its people never age, and spend their days feeding a [[computer]] named Vaal, which they treat as a god. When the machine threatens the starship, Kirk destroys it and leaves them to look after themselves. The title of the episode recalls the [[fruit]] that cost Adam and Eve their place in Eden.

[[Category:Television episodes]]</text>
</revision></page>

<page><title>Python (snake)</title><ns>0</ns><id>40</id><revision><id>40</id>
<text xml:space="preserve">{{Short description|Large constricting snake}}
A '''python''' is a large [[snake]] of Africa, Asia and Australia that kills its prey by squeezing. It has no venom. The snake waits in hiding, seizes a passing [[bird]] or mammal, wraps it in coils and swallows it whole. A young python may live on the [[mouse]] and the rat, while a big one can take a pig. Unlike most boas, pythons lay eggs, and the mother curls around them until they hatch. The reticulated python is the longest snake alive. Escaped and released pets have given Florida a wild population of Burmese pythons.

[[Category:Snakes]]</text>
</revision></page>

<page><title>Python (programming language)</title><ns>0</ns><id>41</id><revision><id>41</id>
<text xml:space="preserve">{{Short description|Programming language}}
'''Python''' is a [[programming language]] that Guido van Rossum first published in 1991 and that is known for being easy to read. It marks blocks of code by indentation, where languages such as [[Java (programming language)|Java]] and [[Rust (programming language)|Rust]] use braces. An interpreter runs the program and manages its memory. Scientists use Python for data analysis and [[machine learning]], and many a [[website]] is built with it, as with its rival [[Ruby (programming language)|Ruby]]. The language is [[open-source software]] and runs on every common [[operating system]]. Its name honours the comedy group Monty Python and not the [[Python (snake)|snake]].

[[Category:Programming languages]]</text>
</revision></page>

<page><title>Python (mythology)</title><ns>0</ns><id>42</id><revision><id>42</id>
<text xml:space="preserve">{{Short description|Serpent of Greek myth}}
'''Python''' is a monstrous serpent or dragon of Greek mythology that guarded the [[oracle]] at Delphi. The creature was a child of the earth goddess Gaia and lived on the slopes of Mount Parnassus. The young god Apollo killed it with his arrows and took the shrine for himself. In memory of the fight his priestess was called the Pythia, and the contests held there every four years were called the Pythian Games. Much later, naturalists borrowed the name of the dragon for a real [[snake]], the [[Python (snake)|python]] of Africa and Asia.

[[Category:Greek mythology]]</text>
</revision></page>

<page><title>Ruby</title><ns>0</ns><id>43</id><revision><id>43</id>
<text xml:space="preserve">{{Short description|Red gemstone}}
{{Other uses}}
A '''ruby''' is a red [[gemstone]], a form of the mineral corundum that owes its colour to a trace of [[chromium]]. The same mineral in any other colour is a sapphire. Few natural stones are harder, so a ruby stands up well to daily wear in a ring. Jewellers judge the gem by its colour, clarity and weight, and often heat it to improve the red. Famous mines lie in Myanmar and Mozambique. Rubies can also be grown in a furnace. Such stones serve as bearings in watches, and one produced the light of the first laser in 1960.

[[Category:Gemstones]]</text>
</revision></page>

<page><title>Ruby (programming language)</title><ns>0</ns><id>44</id><revision><id>44</id>
<text xml:space="preserve">{{Short description|Programming language}}
'''Ruby''' is a [[programming language]] that Yukihiro Matsumoto released in Japan in 1995, with the aim of making programming pleasant. Every value in the language is an object, even a number. Like [[Python (programming language)|Python]], Ruby is run by an interpreter and checks types while the program runs. It spread around the world after 2004 with Rails, a framework for building a [[website]] on top of a [[database]]. The [[social network]] [[Twitter]] began as a Rails application. The language is named after the [[Ruby|gemstone]], and its libraries are accordingly called gems. Programmers also use the language for scripts and tests.

[[Category:Programming languages]]</text>
</revision></page>

<page><title>Java</title><ns>0</ns><id>45</id><revision><id>45</id>
<text xml:space="preserve">{{Short description|Island of Indonesia}}
{{Other uses}}
'''Java''' is an [[island]] of Indonesia that lies between Sumatra and Bali. More people live there than on any other island, about half of all Indonesians, and its largest city is Jakarta. A chain of volcanoes runs along its length, and their ash makes rich soil for rice, tea and [[coffee]]. Dutch traders shipped so much coffee from Java that the name of the island became a word for the drink. The remaining forest shelters the leopard, the [[Python (snake)|python]] and the last Javan rhinoceroses. Visitors come to see the Buddhist temple of Borobudur.

[[Category:Islands of Indonesia]]</text>
</revision></page>

<page><title>Java (programming language)</title><ns>0</ns><id>46</id><revision><id>46</id>
<text xml:space="preserve">{{Short description|Object-oriented programming language}}
'''Java''' is an object-oriented [[programming language]] whose programs run unchanged on many kinds of [[computer]]. James Gosling designed it at Sun Microsystems, which released it in 1995, and the software company [[Oracle Corporation|Oracle]] has looked after it since buying Sun in 2010. A compiler turns the code into instructions for a virtual machine, which manages memory and lets a program run several [[Thread (computing)|threads]] at once. Banks and other large companies use Java on their servers, and for years it was the main language for [[Android (operating system)|Android]] apps. Many students learn Java or [[Python (programming language)|Python]] as their first language.

[[Category:Programming languages]]</text>
</revision></page>

<page><title>Coffee</title><ns>0</ns><id>47</id><revision><id>47</id>
<text xml:space="preserve">{{Short description|Drink brewed from roasted beans}}
'''Coffee''', informally '''java''', is a drink made by steeping the roasted and ground seeds of the coffee plant in hot water. The seeds, called beans, grow in pairs inside a small red [[fruit]]. The drink contains caffeine, which keeps people awake, and is often taken with milk, sugar or a [[cookie]]. The plant comes from Africa, and the Dutch brought it to the island of [[Java]] in the 1690s. Brazil now grows the most. Leaf [[Rust (fungus)|rust]], a disease caused by a fungus, has ruined coffee farms in Asia and the Americas.

[[Category:Drinks]]</text>
</revision></page>

<page><title>Kernel (operating system)</title><ns>0</ns><id>48</id><revision><id>48</id>
<text xml:space="preserve">{{Short description|Core of an operating system}}
A '''kernel''' is the central [[computer program|program]] of an [[operating system]], which controls the hardware and shares it among all other software. It decides which [[Thread (computing)|thread]] runs next, gives each process its own memory and talks to devices such as the disk, keyboard and [[Computer mouse|mouse]]. Ordinary programs, including the [[Shell (computing)|shell]], must ask the kernel whenever they want a file or a network connection. A [[Software bug|bug]] in this code can halt the whole [[computer]]. The best-known example is [[Linux]], which also lies at the heart of [[Android (operating system)|Android]]. [[Apple Inc.|Apple]] uses one kernel for both its computers and its smartphones.

[[Category:Operating systems]]</text>
</revision></page>

<page><title>Kernel (seed)</title><ns>0</ns><id>49</id><revision><id>49</id>
<text xml:space="preserve">{{Short description|Edible inner part of a seed or nut}}
A '''kernel''' is the inner, often edible part of a [[seed]], nut or fruit stone. It lies within a hard shell or husk and holds the starch, oil and protein on which the young plant will feed. The almond that people eat is a kernel, and so is the meat of a walnut. The word also covers a single grain of wheat or corn. When a kernel of popcorn is heated, the water inside turns to steam and bursts it. Stored grain must be kept dry and out of reach of the [[mouse]] and the rat.

[[Category:Seeds]]</text>
</revision></page>

<page><title>Mercury (planet)</title><ns>0</ns><id>50</id><revision><id>50</id>
<text xml:space="preserve">{{Short description|Planet nearest the Sun}}
'''Mercury''' is the smallest [[planet]] of the solar system and the nearest to the Sun. It completes an orbit in 88 days, and this haste earned it the name of the Roman messenger god [[Mercury (mythology)|Mercury]]. The planet has no moon and almost no air, so no [[cloud]] ever shades its cratered ground. Days are hot enough to melt lead, while nights are far colder than any on Earth. Beneath the rock lies a very large core of [[iron]]. From Earth it can be seen low in the sky shortly after sunset or before dawn.

[[Category:Planets]]</text>
</revision></page>

<page><title>Mercury (element)</title><ns>0</ns><id>51</id><revision><id>51</id>
<text xml:space="preserve">{{Short description|Liquid metal}}
'''Mercury''', or '''quicksilver''', is a heavy, silvery metallic [[chemical element]] that is liquid at room temperature. Its symbol is Hg and its atomic number is 80. The [[metal]] is won by roasting a red ore, cinnabar. Because it swells evenly with heat, mercury long filled the thermometer, and its weight suited it to the barometer. It is also a poison that harms the nerves and builds up in fish. Miners who use mercury to gather gold have polluted many a [[stream]] and river in the basin of the [[Amazon River|Amazon]].

[[Category:Chemical elements]]</text>
</revision></page>

<page><title>Mercury (mythology)</title><ns>0</ns><id>52</id><revision><id>52</id>
<text xml:space="preserve">{{Short description|Roman god of trade}}
'''Mercury''' is the Roman [[god]] of commerce and the messenger of the other gods. Merchants, travellers and thieves all looked to him for luck. The Romans identified him with the Greek god Hermes, and so made him a son of Jupiter and the guide who leads souls to the underworld. Artists show him with winged sandals and a staff around which two [[snake]]s are wound. His festival fell in May. A fast-moving [[Mercury (planet)|planet]] and a runny [[Mercury (element)|metal]] both carry his name, as does Wednesday in French and Spanish.

[[Category:Roman gods]]</text>
</revision></page>

<page><title>Amazon River</title><ns>0</ns><id>53</id><revision><id>53</id>
<text xml:space="preserve">{{Short description|River in South America}}
The '''Amazon River''', or the '''Amazon''', is a [[river]] of South America that carries more water than any other. It begins as a mountain [[stream]] in the Andes of Peru and crosses Brazil to reach the Atlantic Ocean. Each year the river floods wide stretches of the [[rainforest]] on its banks. Its waters hold the piranha, a pink dolphin and a giant [[snake]], the anaconda, while the [[jaguar]] hunts along the shore. Boats take the place of roads for the people who live there, and ocean ships can sail far inland to the port of Manaus.

[[Category:Rivers]]</text>
</revision></page>

<page><title>Amazon (company)</title><ns>0</ns><id>54</id><revision><id>54</id>
<text xml:space="preserve">{{Short description|American online retailer}}
'''Amazon''' is an American [[company]] that runs an online shop and sells [[cloud computing]] services. Jeff Bezos started it near Seattle in 1994 to sell books, and named it after the [[Amazon River|river]]. The retailer now offers nearly everything, from groceries to [[consumer electronics]], and sends it out from its own warehouses. Its devices include the [[Amazon Kindle|Kindle]] [[e-reader]] and the Fire [[Tablet computer|tablet]]. Amazon also [[Streaming media|streams]] films and music, and has delivered parcels by [[Drone (aircraft)|drone]]. In renting out servers the company competes with [[Microsoft]], [[Google]] and [[Oracle Corporation|Oracle]].

[[Category:Technology companies]]</text>
</revision></page>

<page><title>Amazons</title><ns>0</ns><id>55</id><revision><id>55</id>
<text xml:space="preserve">{{Short description|Warrior women of Greek myth}}
The '''Amazons''' are a nation of women warriors in Greek mythology, said to live near the Black Sea. An Amazon fought on horseback with a bow, a spear or an axe. Heracles was sent to fetch the belt of their queen Hippolyta, and another queen, Penthesilea, fell to Achilles at Troy. Greek artists often painted their battles on vases and carved them on temples. In 1542 a Spanish expedition reported fighting armed women beside a great [[river]] in South America, which has been called the [[Amazon River|Amazon]] ever since.

[[Category:Greek mythology]]</text>
</revision></page>

<page><title>Cloud</title><ns>0</ns><id>56</id><revision><id>56</id>
<text xml:space="preserve">{{Short description|Visible mass of droplets in the sky}}
{{Other uses}}
A '''cloud''' is a visible mass of water droplets or ice crystals that floats in the sky. It forms when moist air rises and cools until its vapour condenses on specks of dust or salt. If the droplets grow heavy enough they fall as [[rain]] or snow, which feeds every [[stream]] and river. Forecasters sort clouds by shape and height: wispy cirrus, heaped cumulus and flat grey stratus. A cloud that touches the ground is fog. Other worlds have them too, and thick cloud hides the whole surface of the [[planet]] Venus.

[[Category:Weather]]</text>
</revision></page>

<page><title>Cloud computing</title><ns>0</ns><id>57</id><revision><id>57</id>
<text xml:space="preserve">{{Short description|Computing rented over the Internet}}
'''Cloud computing''', often called '''the cloud''', is a service that lets customers use storage and computers in distant data centres over the [[Internet]]. A company rents a [[Server (computing)|server]] or a [[database]] by the hour and so avoids buying machines of its own. The largest providers are companies such as [[Amazon (company)|Amazon]], [[Microsoft]] and [[Google]]. Software for the cloud is often packed in a [[Container (computing)|container]] and run on [[Linux]]. Ordinary people meet the service when a [[smartphone]] saves its photographs online, or when they [[Streaming media|stream]] a film. When a large data centre fails, many a [[website]] goes down with it.

[[Category:Computing]]</text>
</revision></page>

<page><title>Tablet computer</title><ns>0</ns><id>58</id><revision><id>58</id>
<text xml:space="preserve">{{Short description|Flat computer with a touchscreen}}
A '''tablet computer''', or '''tablet''', is a thin portable [[computer]] that is worked by touching its screen. In size it falls between a [[smartphone]] and a [[laptop]]. It needs no [[Computer mouse|mouse]] or keyboard, since the [[touchscreen]] does the work of both. Such devices sold poorly until [[Apple Inc.|Apple]] brought out the [[iPad]] in 2010. Companies such as [[Samsung Electronics|Samsung]] and [[Amazon (company)|Amazon]] followed with tablets built on [[Android (operating system)|Android]]. People use a tablet to read, draw, play a [[video game]] or watch a film, and shops use one as a till.

[[Category:Computers]]</text>
</revision></page>

<page><title>Tablet (pharmacy)</title><ns>0</ns><id>59</id><revision><id>59</id>
<text xml:space="preserve">{{Short description|Solid dose of medicine}}
A '''tablet''' is a dose of [[medicine]] in the form of a small, hard pill. It is made by mixing a drug with a binder and pressing the powder in a mould. A coating may hide a bitter taste or keep the tablet whole until it has passed the stomach. Most are swallowed with water, though some are chewed or left to melt under the tongue. Aspirin is a familiar example. A patient who cannot swallow pills may be given the drug as a syrup, by injection or through a [[Transdermal patch|patch]] on the skin.

[[Category:Medicine]]</text>
</revision></page>

<page><title>Clay tablet</title><ns>0</ns><id>60</id><revision><id>60</id>
<text xml:space="preserve">{{Short description|Ancient writing surface}}
A '''clay tablet''' is a slab of clay that bears an inscription. Scribes in Mesopotamia began to use such tablets more than five thousand years ago, pressing signs into the damp surface with a cut reed and leaving it to dry in the sun. Most record everyday business: rations of grain, sales of sheep, debts and taxes. Others hold letters, laws, the movements of a [[planet]] or the story of Gilgamesh. A fire that would destroy a [[book]] only bakes a tablet harder, so whole libraries have outlived the cities that kept them.

[[Category:Writing]]</text>
</revision></page>

<page><title>Stream</title><ns>0</ns><id>61</id><revision><id>61</id>
<text xml:space="preserve">{{Short description|Small body of running water}}
{{Other uses}}
A '''stream''' is a natural body of running water that flows along a bed between two banks. A small one may be called a brook or a creek, and a large one is a [[river]]. Its water comes from [[rain]], springs and melting snow, so some streams dry up in summer. The current wears away soil on the outside of each bend and drops sand on the inside. A clean stream is home to trout, frogs and the young of many an [[insect]]. Even the [[Amazon River|Amazon]] starts as a stream that a walker can step across.

[[Category:Bodies of water]]</text>
</revision></page>

<page><title>Streaming media</title><ns>0</ns><id>62</id><revision><id>62</id>
<text xml:space="preserve">{{Short description|Sound and video played as they arrive}}
'''Streaming media''', or a '''stream''', is audio or video that is played while it is still arriving over the [[Internet]]. The listener need not wait for a whole file to download. A [[Server (computing)|server]] sends the stream in short pieces, and the player lowers the quality if the connection slows. Companies such as Netflix, [[Amazon (company)|Amazon]] and [[Apple Inc.|Apple]] stream films and music to subscribers, who watch on a television, a [[Tablet computer|tablet]] or a [[smartphone]]. A live stream shows an event as it happens, such as a football match or someone playing a [[video game]].

[[Category:Internet]]</text>
</revision></page>

<page><title>Tweet (social media)</title><ns>0</ns><id>63</id><revision><id>63</id>
<text xml:space="preserve">{{Short description|Short message on Twitter}}
A '''tweet''' is a short [[message]] posted on the [[social network]] [[Twitter]]. At first it could hold only 140 characters, so as to fit in a text message on a mobile phone, and the limit was doubled in 2017. A tweet may carry a photograph, a link, an [[emoji]] or a [[hashtag]]. Followers of the author can answer the message or pass it on, and a popular one reaches millions of people within hours. Jack Dorsey sent the first in March 2006. The word was borrowed from the [[Bird vocalization|chirp]] of a small [[bird]].

[[Category:Social media]]</text>
</revision></page>

<page><title>Bird vocalization</title><ns>0</ns><id>64</id><revision><id>64</id>
<text xml:space="preserve">{{Short description|Calls and songs of birds}}
A '''bird vocalization''' is a sound that a [[bird]] makes with its voice, such as a song, a chirp or a '''tweet'''. The sound comes from the syrinx, an organ at the foot of the windpipe. Short calls warn of a hawk or a [[snake]], keep a flock together or beg for food, and the weak tweet of a chick is among the first it makes. Songs are longer, and serve to claim ground and win a mate. Many a bird is easier to know by ear than by eye: the [[Swift (bird)|swift]] screams and the dove coos.

[[Category:Birds]]</text>
</revision></page>

<page><title>Troll</title><ns>0</ns><id>65</id><revision><id>65</id>
<text xml:space="preserve">{{Short description|Creature of Nordic folklore}}
{{Other uses}}
A '''troll''' is a supernatural creature of Scandinavian folklore that lives in caves, in mountains or under bridges. Some tales make it a slow-witted giant and others a cunning dwarf, but it is rarely a friend to people. Trolls hoard treasure, steal children and hate the sound of church bells, and sunlight may turn one to stone. In a well-known Norwegian story three goats outwit a troll that guards the way over a [[stream]]. The creature has since moved into fantasy novels, films and the [[video game]], usually as a monster to be fought.

[[Category:Folklore]]</text>
</revision></page>

<page><title>Troll (Internet)</title><ns>0</ns><id>66</id><revision><id>66</id>
<text xml:space="preserve">{{Short description|Person who provokes others online}}
A '''troll''' is a [[person]] who posts rude or misleading messages on the [[Internet]] in order to upset other people. Trolls turn up wherever strangers talk: on [[social media]], in the comments under a [[blog]] and in the chat of a [[video game]]. Hidden behind a false name and an [[Avatar (computing)|avatar]], a troll can derail a whole [[Conversation thread|thread]] with one remark. Some do it for amusement, while others are paid to spread propaganda. The usual advice is not to answer. Moderators ban trolls much as they remove [[Email spam|spam]]. A banned troll often returns under another name.

[[Category:Internet culture]]</text>
</revision></page>

<page><title>Spam (food)</title><ns>0</ns><id>67</id><revision><id>67</id>
<text xml:space="preserve">{{Short description|Canned pork}}
'''Spam''' is a canned [[meat]] made mostly from pork and ham, which the American company Hormel has sold since 1937. It is cooked in the tin and keeps for years without a refrigerator. Armies shipped huge amounts of it in the Second World War, and it has stayed popular in Hawaii, South Korea and the Philippines, where slices are fried and served with rice. In 1970 the comedy group Monty Python performed a sketch about a café that puts the meat in nearly every dish. That joke later gave a name to [[Email spam|unwanted email]].

[[Category:Canned food]]</text>
</revision></page>

<page><title>Email spam</title><ns>0</ns><id>68</id><revision><id>68</id>
<text xml:space="preserve">{{Short description|Unwanted bulk email}}
'''Email spam''', or simply '''spam''', is unwanted [[email]] that is sent to many people at once, usually as advertising. Each message costs the sender almost nothing, so a handful of replies is enough to make a profit. Some spam is dangerous: it may be a [[phishing]] attempt or carry [[malware]] such as a [[Computer virus|virus]]. Much of it comes from hijacked computers whose owners notice nothing. Mail services fight it with a filter, often trained by [[machine learning]], that moves each suspect message to a folder of its own. Spam also reaches people by text message and on [[social media]].

[[Category:Email]]</text>
</revision></page>

<page><title>Seashell</title><ns>0</ns><id>69</id><revision><id>69</id>
<text xml:space="preserve">{{Short description|Hard covering of a sea animal}}
A '''seashell''', or '''shell''', is the hard outer covering of a sea animal, most often a [[mollusc]] such as a clam, an oyster or a snail. The animal builds it from calcium carbonate and adds to the rim as it grows. The shell shields a soft body from waves and from hungry fish, crabs and [[bird]]s. After its owner dies it may wash up on a beach or become the home of a hermit crab. People have used shells as beads, trumpets and money, and old beds of them have hardened into limestone. A pearl is made of the same stuff that lines the shell.

[[Category:Molluscs]]</text>
</revision></page>

<page><title>Shell (computing)</title><ns>0</ns><id>70</id><revision><id>70</id>
<text xml:space="preserve">{{Short description|Program that runs a user's commands}}
A '''shell''' is a [[computer program]] that reads commands from a user and has the [[operating system]] carry them out. It is so named because it forms an outer layer around the [[Kernel (operating system)|kernel]]. At its prompt one can start a program, copy a file or feed the output of one command to another. Commands saved in a file make a script, so a shell is also a small [[programming language]], though long scripts are often rewritten in [[Python (programming language)|Python]]. Bash is the usual shell on [[Linux]], while [[Apple Inc.|Apple]] computers come with zsh.

[[Category:Operating systems]]</text>
</revision></page>

<page><title>Shell plc</title><ns>0</ns><id>71</id><revision><id>71</id>
<text xml:space="preserve">{{Short description|British oil and gas company}}
'''Shell plc''', known as '''Shell''', is a British multinational [[company]] that produces and sells [[oil]] and natural gas. It arose in 1907 when a Dutch oil producer joined a London trading firm, and its head office is now in London. The company drills wells, runs refineries and tankers, and sells fuel for the [[car]] at filling stations in many countries. Its name and its red and yellow emblem go back to a family shop that dealt in [[seashell]]s. Shell has been taken to court over oil spills in Nigeria and over its carbon emissions.

[[Category:Oil companies]]</text>
</revision></page>

<page><title>Shell (projectile)</title><ns>0</ns><id>72</id><revision><id>72</id>
<text xml:space="preserve">{{Short description|Explosive artillery round}}
A '''shell''' is a piece of [[ammunition]] fired from a large gun, made of a metal case with an explosive charge inside. A fuse sets it off when it strikes, or in the air above the target, and the [[steel]] case breaks into flying splinters. Other kinds release smoke or light. Shells caused more wounds than any other weapon in the First World War, and farmers in France and Belgium still plough up unexploded ones, thick with [[rust]]. Modern artillery crews often watch through the camera of a [[Drone (aircraft)|drone]] to see where a shell lands.

[[Category:Ammunition]]</text>
</revision></page>

<page><title>Jaguar</title><ns>0</ns><id>73</id><revision><id>73</id>
<text xml:space="preserve">{{Short description|Big cat of the Americas}}
{{Other uses}}
The '''jaguar''' is a large spotted [[cat]] that lives in the forests and wetlands of Central and South America. Among cats only the tiger and the lion are bigger. It resembles the leopard, but has a heavier build and dots inside the rings on its coat. The animal hunts alone, swims well and bites hard enough to crack the shell of a turtle. Its prey includes deer, caimans and the capybara. Most jaguars now live in the [[rainforest]] around the [[Amazon River|Amazon]], since ranches and farms have taken much of their former range.

[[Category:Cats]]</text>
</revision></page>

<page><title>Jaguar Cars</title><ns>0</ns><id>74</id><revision><id>74</id>
<text xml:space="preserve">{{Short description|British maker of luxury cars}}
'''Jaguar Cars''', or '''Jaguar''', is a British [[company]] that is known for making luxury [[car]]s and sports cars. It began in 1922 as a builder of motorcycle sidecars, moved to Coventry and in 1945 took the name of the [[Jaguar|big cat]]. Its racing cars won at Le Mans five times in the 1950s, and the E-Type of 1961, with its long bonnet and [[Chrome plating|chrome]] bumpers, became its most famous model. Ford later owned the manufacturer, and sold it together with Land Rover to the Indian company Tata Motors in 2008.

[[Category:Car makers]]</text>
</revision></page>

<page><title>Android (robot)</title><ns>0</ns><id>75</id><revision><id>75</id>
<text xml:space="preserve">{{Short description|Robot that looks human}}
An '''android''' is a [[robot]] that is built to look and move like a human being. Such machines appeared in stories long before anyone could make one, and [[science fiction]] uses them to ask what sets a person apart from a machine. Data, an officer in the television series ''Star Trek'', is an android. Real ones have silicone skin, small motors that move the face and a [[computer]] that controls their speech. They have worked as museum guides and receptionists, but many people find a nearly human face more unsettling than a plainly mechanical one.

[[Category:Robots]]</text>
</revision></page>

<page><title>Android (operating system)</title><ns>0</ns><id>76</id><revision><id>76</id>
<text xml:space="preserve">{{Short description|Mobile operating system}}
'''Android''' is an [[operating system]] for [[smartphone]]s and [[Tablet computer|tablets]] that is developed by [[Google]]. Google bought the small company behind it in 2005, and the first phone went on sale in 2008. The system is built on the [[Linux]] [[Kernel (operating system)|kernel]], and its core is [[open-source software]], so manufacturers such as [[Samsung Electronics|Samsung]] can adapt it to their own devices. Programmers mostly write its [[Mobile app|apps]] in Kotlin or [[Java (programming language)|Java]]. More phones run Android than any other system, and its only large rival is iOS, which [[Apple Inc.|Apple]] makes for the [[iPhone]].

[[Category:Operating systems]]</text>
</revision></page>

<page><title>Cookie</title><ns>0</ns><id>77</id><revision><id>77</id>
<text xml:space="preserve">{{Short description|Small sweet baked food}}
{{Other uses}}
A '''cookie''' is a small, flat, sweet [[cake]] baked from flour, sugar and butter. In Britain most kinds are called biscuits. The baker drops or cuts the dough onto a tray and leaves it in the oven for about ten minutes, a little less for a chewy cookie and a little more for a crisp one. Chocolate, oats, nuts and dried [[fruit]] such as raisins or [[apple]] are common additions. Cookies keep well in a jar and are eaten as a snack with milk, tea or [[coffee]]. The word comes from Dutch.

[[Category:Baked goods]]</text>
</revision></page>

<page><title>HTTP cookie</title><ns>0</ns><id>78</id><revision><id>78</id>
<text xml:space="preserve">{{Short description|Data that a website keeps in a browser}}
An '''HTTP cookie''', or '''cookie''', is a small piece of [[data]] that a [[website]] stores in the [[web browser]] of a visitor. The browser sends it back with each later request, which lets the [[Server (computing)|server]] remember who has logged in or what is in a shopping basket. Lou Montulli of Netscape introduced the idea to the web in 1994. Advertisers also use cookies to follow people from site to site, so European law requires consent for that. Browsers such as [[Google Chrome|Chrome]] and [[Safari (web browser)|Safari]] let the user block or delete them. A stolen cookie can let a thief into an account.

[[Category:World Wide Web]]</text>
</revision></page>

<page><title>Virus</title><ns>0</ns><id>79</id><revision><id>79</id>
<text xml:space="preserve">{{Short description|Tiny infectious agent}}
{{Other uses}}
A '''virus''' is a tiny infectious agent that can multiply only inside a living [[cell]]. It is little more than a few genes in a coat of protein, and most kinds are too small to see with a light microscope. Once inside, it makes the cell turn out new copies. Viruses infect animals, plants and bacteria, and in people they cause [[disease]]s such as measles, influenza and the common cold. Some are spread by an [[insect]], others by a cough. Antibiotics do nothing against a virus, but a vaccine can teach the body to fight it.

[[Category:Microbiology]]</text>
</revision></page>

<page><title>Computer virus</title><ns>0</ns><id>80</id><revision><id>80</id>
<text xml:space="preserve">{{Short description|Program that copies itself into others}}
A '''computer virus''', or '''virus''', is a harmful [[computer program]] that spreads by copying itself into other programs or files. It is one kind of [[malware]]. When someone opens an infected file the virus runs too, and it may erase data, steal a password or send [[Email spam|spam]]. Early viruses travelled from one [[computer]] to the next on floppy disks, and later ones came by [[email]]. Many rely on a [[Software bug|bug]] in the [[operating system]], so a prompt [[Patch (computing)|patch]] is as good a defence as antivirus software. The name comes from the [[virus]] that causes disease.

[[Category:Malware]]</text>
</revision></page>

<page><title>Mouse</title><ns>0</ns><id>81</id><revision><id>81</id>
<text xml:space="preserve">{{Short description|Small rodent}}
{{Other uses}}
A '''mouse''' is a small [[rodent]] with a pointed nose, round ears and a long, thin tail. The house mouse has followed people to almost every part of the world, living on their grain and crumbs. Wild mice eat [[seed]]s, [[fruit]] and now and then an [[insect]]. The animal comes out mostly at night, and is hunted by the [[cat]], the owl and the [[snake]]. A female can raise several litters in a year. Because mice breed so fast and share many genes with us, scientists use them to study [[disease]] and to test [[medicine]].

[[Category:Rodents]]</text>
</revision></page>

<page><title>Computer mouse</title><ns>0</ns><id>82</id><revision><id>82</id>
<text xml:space="preserve">{{Short description|Hand-held pointing device}}
A '''computer mouse''', or '''mouse''', is a hand-held electronic [[device]] that moves a pointer on the screen of a [[computer]] as it slides over a desk. Its buttons select things and its wheel scrolls the page. Douglas Engelbart showed one to the public in 1968, and [[Apple Inc.|Apple]] made it familiar with the Macintosh computer in 1984. Older mice rolled on a ball, while newer ones watch the desk with a tiny camera. A [[laptop]] has a touchpad in place of a mouse, and a [[Tablet computer|tablet]] has a [[touchscreen]]. A wireless mouse talks to the computer by radio and runs on a battery.

[[Category:Computer hardware]]</text>
</revision></page>

<page><title>Software bug</title><ns>0</ns><id>83</id><revision><id>83</id>
<text xml:space="preserve">{{Short description|Fault in a program}}
A '''software bug''', or '''bug''', is a fault in a [[computer program]] that makes it crash or give a wrong result. Most come from a slip by a programmer, such as forgetting that a list may be empty. Some bugs are mere nuisances, but others have wrecked rockets or let a [[Computer virus|virus]] into millions of computers. Developers hunt for them with tests, then publish a [[Patch (computing)|patch]] that fixes the error. A strict [[programming language]] such as [[Rust (programming language)|Rust]] rules out whole families of bugs before the [[software]] ever runs. Some companies pay a reward to anyone who reports a dangerous bug.

[[Category:Software]]</text>
</revision></page>

<page><title>Hemiptera</title><ns>0</ns><id>84</id><revision><id>84</id>
<text xml:space="preserve">{{Short description|Insects with sucking mouthparts}}
A '''true bug''', or simply '''bug''', is an [[insect]] of the order '''Hemiptera''', whose mouthparts form a beak for piercing and sucking. In the broad sense the group takes in aphids, cicadas, shield bugs and bedbugs. Most drink the sap of plants, and some carry a [[virus]] from one crop to the next or spoil [[fruit]] such as the [[apple]]. Others hunt, or skate on the surface of a pond or slow [[stream]]. The young look like small wingless adults. In everyday speech almost any small creeping animal is called a bug.

[[Category:Insects]]</text>
</revision></page>

<page><title>Swift (bird)</title><ns>0</ns><id>85</id><revision><id>85</id>
<text xml:space="preserve">{{Short description|Fast-flying bird}}
A '''swift''' is a small, dark [[bird]] with long, curved wings that spends most of its life in the air. It looks like a swallow but is more closely related to the hummingbird. Swifts catch every [[insect]] they eat in flight, and drink by skimming a pond or [[river]]. The common swift can stay aloft for ten months without landing. Its feet are good only for clinging, so the bird nests in cliffs, in hollow trees and under roofs. Those that breed in Europe fly to Africa for the winter.

[[Category:Birds]]</text>
</revision></page>

<page><title>Swift (programming language)</title><ns>0</ns><id>86</id><revision><id>86</id>
<text xml:space="preserve">{{Short description|Programming language by Apple}}
'''Swift''' is a [[programming language]] that the technology company [[Apple Inc.|Apple]] introduced in 2014 for writing [[Mobile app|apps]] for the [[iPhone]], the [[iPad]] and the Mac. Chris Lattner began the work, which was meant to replace an older language, Objective-C. Swift is compiled to fast machine code, and it makes the programmer deal with missing values, a common source of [[Software bug|bugs]]. It took ideas from languages such as [[Rust (programming language)|Rust]], [[Ruby (programming language)|Ruby]] and [[Python (programming language)|Python]]. Since 2015 it has been [[open-source software]] and has run on [[Linux]] too. Apple offers an app in which children learn the language by solving puzzles on a [[Tablet computer|tablet]].

[[Category:Programming languages]]</text>
</revision></page>

<page><title>Jonathan Swift</title><ns>0</ns><id>87</id><revision><id>87</id>
<text xml:space="preserve">{{Short description|Irish satirist (1667–1745)}}
'''Jonathan Swift''' (1667–1745) was an Anglo-Irish [[writer]] and clergyman who is remembered for his satire. He was born in Dublin, wrote political pamphlets in London and returned home as dean of St Patrick's Cathedral. His best-known [[book]], ''Gulliver's Travels'', sends a ship's surgeon to a land of tiny people, a land of giants and a flying [[island]], all in order to mock the follies of his own country. In ''A Modest Proposal'' Swift attacked the neglect of the Irish poor. He left his money to found a hospital for the mentally ill.

[[Category:Irish writers]]</text>
</revision></page>

<page><title>Rust</title><ns>0</ns><id>88</id><revision><id>88</id>
<text xml:space="preserve">{{Short description|Iron oxide formed by corrosion}}
{{Other uses}}
'''Rust''' is a reddish-brown oxide that forms as a coating on [[iron]] and [[steel]] left in damp air. It is weak and flakes away, baring fresh [[metal]], so in time it can eat right through a nail, a bridge or the floor of a [[car]]. Salt speeds the process, which is why ships need constant care. Paint, oil or a layer of zinc keeps the water out. Stainless steel resists rust because it contains [[chromium]]. Iron oxide in its dust also gives the [[planet]] Mars its red colour.

[[Category:Corrosion]]</text>
</revision></page>

<page><title>Rust (programming language)</title><ns>0</ns><id>89</id><revision><id>89</id>
<text xml:space="preserve">{{Short description|Systems programming language}}
'''Rust''' is a [[programming language]] for writing fast software that handles memory safely. Graydon Hoare began it, Mozilla paid for its growth and version 1.0 appeared in 2015. Its compiler tracks which part of a program owns each value, and refuses code in which two [[Thread (computing)|threads]] might change the same data at once. This prevents many a [[Software bug|bug]] that is common in the C language. Rust is used in the Firefox [[web browser]], in [[Android (operating system)|Android]] and in the [[Linux]] [[Kernel (operating system)|kernel]], and to speed up libraries for [[Python (programming language)|Python]].

[[Category:Programming languages]]</text>
</revision></page>

<page><title>Rust (fungus)</title><ns>0</ns><id>90</id><revision><id>90</id>
<text xml:space="preserve">{{Short description|Fungus that attacks plants}}
A '''rust''' is a parasitic [[fungus]] that causes a plant [[disease]] marked by orange or brown spots on leaves and stems. The spots are masses of spores, which the wind can carry for hundreds of kilometres. Many rusts need two different plants to finish their life: one moves between the juniper and the [[apple tree]], another between barberry and wheat. An infected wheat plant yields only shrivelled [[Kernel (seed)|kernels]]. In the nineteenth century a rust destroyed the [[coffee]] estates of Ceylon, whose planters turned to tea. Farmers rely on resistant varieties and on sprays.

[[Category:Fungi]]</text>
</revision></page>

<page><title>Oracle</title><ns>0</ns><id>91</id><revision><id>91</id>
<text xml:space="preserve">{{Short description|Source of prophecy}}
{{Other uses}}
An '''oracle''' is a [[prophet]] or priest through whom a [[god]] was believed to answer questions about the future. The word also names the shrine where this happened, and the answer itself. The most honoured oracle of ancient Greece spoke for Apollo at Delphi, where the god was said to have killed the serpent [[Python (mythology)|Python]]. Cities and kings sought advice there before founding a colony or going to war. The prophecy often had two meanings. Croesus, told that he would destroy a great empire, attacked Persia and lost his own.

[[Category:Ancient religion]]</text>
</revision></page>

<page><title>Oracle Corporation</title><ns>0</ns><id>92</id><revision><id>92</id>
<text xml:space="preserve">{{Short description|American software company}}
'''Oracle Corporation''', or '''Oracle''', is an American [[company]] that sells [[database]] software and [[cloud computing]] to businesses. Larry Ellison, Bob Miner and Ed Oates started it in California in 1977. Banks, airlines and governments keep their records in its database and query them in the SQL language. By buying Sun Microsystems in 2010, the company gained the [[Java (programming language)|Java]] programming language. It then sued [[Google]] over the use of Java in [[Android (operating system)|Android]], and finally lost in 2021. Its competitors include [[Microsoft]] and [[Amazon (company)|Amazon]]. Oracle also owns the open-source database MySQL.

[[Category:Technology companies]]</text>
</revision></page>

<page><title>Chromium</title><ns>0</ns><id>93</id><revision><id>93</id>
<text xml:space="preserve">{{Short description|Hard, shiny metal}}
'''Chromium''', sometimes called '''chrome''', is a hard, shiny metallic [[chemical element]] with the symbol Cr and the atomic number 24. Most of it goes into stainless [[steel]], where it forms an invisible skin that keeps off [[rust]]. The [[metal]] is also laid thinly over taps and [[car]] parts as [[chrome plating]]. Its name comes from the Greek for colour, because its compounds are so bright: a trace of chromium makes a [[ruby]] red and an emerald green. South Africa mines more of the ore than any other country. Tanners use its salts to make leather.

[[Category:Chemical elements]]</text>
</revision></page>

<page><title>Google Chrome</title><ns>0</ns><id>94</id><revision><id>94</id>
<text xml:space="preserve">{{Short description|Web browser by Google}}
'''Google Chrome''', or '''Chrome''', is a [[web browser]] that [[Google]] first released in 2008. Within a few years it had become the most used browser in the world. It runs on Windows, on [[Linux]], on [[Apple Inc.|Apple]] computers and on [[Android (operating system)|Android]] phones, and can share bookmarks and passwords among them. The program splits its work among separate processes, so that a [[Software bug|bug]] met on one [[website]] does not bring down the rest, and it installs each security [[Patch (computing)|patch]] by itself. Rival browsers include Firefox and [[Safari (web browser)|Safari]].

[[Category:Web browsers]]</text>
</revision></page>

<page><title>Blackberry</title><ns>0</ns><id>95</id><revision><id>95</id>
<text xml:space="preserve">{{Short description|Dark fruit of the bramble}}
{{Other uses}}
A '''blackberry''' is a soft, dark purple [[fruit]] that grows on the bramble, a thorny shrub of the rose family. Each berry is a cluster of juicy beads with one [[seed]] apiece. It turns from green through red to black as it ripens in late summer, and unlike a raspberry it keeps its core when picked. People gather blackberries from hedges to make jam, or bake them with [[apple]] in a pie. A [[bird]] or a [[mouse]] that eats the fruit spreads the seeds, and in some countries the plant has become a troublesome weed.

[[Category:Fruits]]</text>
</revision></page>

<page><title>BlackBerry</title><ns>0</ns><id>96</id><revision><id>96</id>
<text xml:space="preserve">{{Short description|Brand of smartphone}}
'''BlackBerry''' was a line of [[smartphone]]s made by the Canadian company Research In Motion, which later took the name itself. The first device, a pager, appeared in 1999. Its small keys, thought to resemble the beads of the [[Blackberry|fruit]], and its instant delivery of [[email]] made the phone a favourite of bankers and politicians. Sales collapsed once buyers came to prefer a [[touchscreen]], as on the [[iPhone]] from [[Apple Inc.|Apple]] and on [[Android (operating system)|Android]] phones. The company stopped designing handsets in 2016 and turned to [[software]] for security and for cars. Its phones also had a popular message service of their own.

[[Category:Smartphones]]</text>
</revision></page>

<page><title>Drone (bee)</title><ns>0</ns><id>97</id><revision><id>97</id>
<text xml:space="preserve">{{Short description|Male bee}}
A '''drone''' is a male [[bee]] in a colony of social bees, such as a hive of honey bees. It hatches from an unfertilised egg, has very large eyes and carries no sting. Unlike a worker, the [[insect]] gathers no nectar or pollen and makes no [[honey]]. Its one task is to mate with a young queen in flight, after which it dies. A hive raises drones in spring and summer, when the [[apple tree]] and other plants are in flower. As food runs short in autumn, the workers drive them out.

[[Category:Bees]]</text>
</revision></page>

<page><title>Drone (aircraft)</title><ns>0</ns><id>98</id><revision><id>98</id>
<text xml:space="preserve">{{Short description|Aircraft with no pilot on board}}
A '''drone''', or '''unmanned aerial vehicle''', is an [[aircraft]] that flies with no pilot on board. It is steered by radio from the ground, or by its own [[computer]] along a planned route. Small drones have four rotors, a battery and a camera, and can [[Streaming media|stream]] video to a [[smartphone]] or [[Tablet computer|tablet]]. They are used to shoot films, inspect bridges and survey crops, and companies such as [[Amazon (company)|Amazon]] have tried them for deliveries. Armies fly drones to watch and to attack. Most countries keep them away from airports by law.

[[Category:Aircraft]]</text>
</revision></page>

<page><title>Avatar</title><ns>0</ns><id>99</id><revision><id>99</id>
<text xml:space="preserve">{{Short description|Earthly form of a Hindu deity}}
{{Other uses}}
An '''avatar''' is the incarnation of a Hindu deity in human or animal form. The Sanskrit word means a descent. It is used above all of the [[god]] Vishnu, who is said to come down to earth whenever evil gains the upper hand. Tradition counts ten chief avatars, among them a fish, a tortoise, a boar, the prince Rama and the cowherd Krishna. The tenth, Kalki, is still to come. Makers of the [[video game]] borrowed the word for the [[Avatar (computing)|figure]] in which a player enters their world.

[[Category:Hinduism]]</text>
</revision></page>

<page><title>Avatar (computing)</title><ns>0</ns><id>100</id><revision><id>100</id>
<text xml:space="preserve">{{Short description|Picture that stands for a user}}
An '''avatar''' is an [[image]] or animated figure that stands for a user on a [[computer]] or on the [[Internet]]. On [[social media]] it is usually a small picture shown beside each post or [[Tweet (social media)|tweet]]. In a [[video game]] it is a whole character, whose face and clothes the player may choose. Some people make an avatar that looks just like them, while others prefer an animal, a [[robot]] or an [[emoji]]. The freedom to appear as someone else protects privacy, but it also shelters the [[Troll (Internet)|troll]]. The word is borrowed from the Hindu [[avatar]].

[[Category:Internet culture]]</text>
</revision></page>

<page><title>Avatar (2009 film)</title><ns>0</ns><id>101</id><revision><id>101</id>
<text xml:space="preserve">{{Short description|Science fiction film by James Cameron}}
'''''Avatar''''' is a 2009 [[science fiction]] [[film]] that James Cameron wrote and directed. A paralysed former marine is sent to Pandora, the moon of a distant [[planet]], where a mining [[company]] wants the land of the native people. He moves among them in a borrowed body, grown for the purpose, and ends by taking their side. Much of the movie, including its glowing [[rainforest]], was drawn by [[computer]] from the recorded movements of actors. Shown widely in 3D, it earned more at the box office than any film before it.

[[Category:Science fiction films]]</text>
</revision></page>

<page><title>Thread (yarn)</title><ns>0</ns><id>102</id><revision><id>102</id>
<text xml:space="preserve">{{Short description|Fine cord for sewing}}
A '''thread''' is a fine cord of twisted fibres that is used in sewing and weaving. It may be spun from cotton, silk, linen or wool, or made from nylon or polyester, and it is sold wound on a spool. A tailor passes the thread through the eye of a needle to join two pieces of [[cloth]], fix a button or sew a patch over a hole. A sewing machine loops two threads together, one from above and one from below. Surgeons close wounds with a kind that slowly dissolves in the body.

[[Category:Sewing]]</text>
</revision></page>

<page><title>Thread (computing)</title><ns>0</ns><id>103</id><revision><id>103</id>
<text xml:space="preserve">{{Short description|Sequence of instructions within a program}}
A '''thread''' is a sequence of instructions in a [[computer program]] that can run at the same time as other parts of that program. The threads of one process share its memory, and the [[Kernel (operating system)|kernel]] of the [[operating system]] gives each a turn on a processor. A [[web browser]] may draw a page in one thread while it downloads a file in another. Threads that change the same data without a lock cause [[Software bug|bugs]] that are hard to repeat. Languages such as [[Java (programming language)|Java]] and [[Rust (programming language)|Rust]] offer tools to keep them in order. A processor with several cores runs several threads at once.

[[Category:Operating systems]]</text>
</revision></page>

<page><title>Conversation thread</title><ns>0</ns><id>104</id><revision><id>104</id>
<text xml:space="preserve">{{Short description|Chain of online messages}}
A '''conversation thread''', or '''thread''', is a discussion on the [[Internet]] made up of one [[message]] and all the replies to it. Programs for [[email]], forums and [[social media]] group messages in this way so that a reader can follow one subject at a time. The replies may be listed by date, or indented under the post that they answer. On [[Twitter]] a thread is also a chain of [[Tweet (social media)|tweets]] by one author. A moderator may lock a thread that has filled with [[Email spam|spam]] or been taken over by a [[Troll (Internet)|troll]]. A long thread tends to drift from its subject.

[[Category:Internet culture]]</text>
</revision></page>

<page><title>Patch (computing)</title><ns>0</ns><id>105</id><revision><id>105</id>
<text xml:space="preserve">{{Short description|Small update to software}}
A '''patch''' is a small piece of [[software]] that changes an installed program, usually to fix a [[Software bug|bug]]. Companies such as [[Microsoft]] and [[Apple Inc.|Apple]] send patches for their [[operating system]]s over the [[Internet]], and a [[video game]] often gets one on the day it goes on sale. A security patch is urgent, because the authors of [[malware]] study it to learn how to attack any [[computer]] that lacks it. Among programmers the word also means a list of changed lines, the form in which work on the [[Linux]] [[Kernel (operating system)|kernel]] is sent for review.

[[Category:Software]]</text>
</revision></page>

<page><title>Transdermal patch</title><ns>0</ns><id>106</id><revision><id>106</id>
<text xml:space="preserve">{{Short description|Plaster that delivers a drug}}
A '''transdermal patch''', or '''patch''', is an adhesive plaster that passes a [[medicine]] through the skin into the blood. It gives a steady dose for hours or days, whereas the effect of a [[Tablet (pharmacy)|tablet]] rises and falls. The method works only for a drug that is strong in small amounts and whose molecules are small enough to cross the skin. Patches are worn against travel sickness, against severe pain and to supply hormones. The best known holds nicotine, and helps the wearer to give up smoking by easing the craving.

[[Category:Medicine]]</text>
</revision></page>

<page><title>Shipping container</title><ns>0</ns><id>107</id><revision><id>107</id>
<text xml:space="preserve">{{Short description|Standard steel box for freight}}
A '''shipping container''', or '''container''', is a large [[steel]] box of standard size in which goods travel by [[ship]], train and lorry. A crane moves it from one to the next without anyone touching the cargo. The American haulier Malcom McLean showed the worth of the idea in 1956, and it cut the cost of trade enormously. Most [[consumer electronics]], clothes and toys now cross the ocean this way, while chilled containers carry [[meat]] and [[fruit]]. Salt air brings [[rust]] in the end, and old boxes often become sheds or shops. The largest ships carry many thousands of containers.

[[Category:Freight transport]]</text>
</revision></page>

<page><title>Container (computing)</title><ns>0</ns><id>108</id><revision><id>108</id>
<text xml:space="preserve">{{Short description|Isolated package of software}}
A '''container''' is a package of [[software]] that holds a program with all the files it needs and runs it apart from other programs. Containers on one [[computer]] share the [[Kernel (operating system)|kernel]] of its [[operating system]], usually [[Linux]], so they start much faster than virtual machines. The same container behaves alike on a [[laptop]] and on a [[Server (computing)|server]] in the [[Cloud computing|cloud]], much as a [[shipping container]] fits any ship. Docker made the method popular from 2013, and [[Google]] soon released Kubernetes to manage containers by the thousand. A [[website]] may run its [[database]] in one container and its code in another.

[[Category:Software]]</text>
</revision></page>

<page><title>Safari</title><ns>0</ns><id>109</id><revision><id>109</id>
<text xml:space="preserve">{{Short description|Journey to see wild animals}}
{{Other uses}}
A '''safari''' is an overland [[expedition]] to watch or hunt wild animals, especially in eastern and southern Africa. The word is Swahili for a journey. Early safaris were hunting trips on foot with long lines of porters, but most visitors now carry a camera and ride with a guide in an open [[car]]. They hope to see the elephant, the rhinoceros and a big [[cat]] such as the lion or leopard. Such tourism helps to pay for national parks in Kenya and Tanzania. Similar tours in Brazil go in search of the [[jaguar]].

[[Category:Tourism]]</text>
</revision></page>

<page><title>Safari (web browser)</title><ns>0</ns><id>110</id><revision><id>110</id>
<text xml:space="preserve">{{Short description|Web browser by Apple}}
'''Safari''' is a [[web browser]] that [[Apple Inc.|Apple]] supplies with its computers, smartphones and tablets. It appeared on the Mac in 2003 and has been on the [[iPhone]] and the [[iPad]] from their start. The browser draws pages with WebKit, an engine that is [[open-source software]] and that [[Google Chrome|Chrome]] also used in its early years. Safari blocks the [[HTTP cookie|cookies]] with which advertisers follow a user from one [[website]] to another. [[Google]] has paid Apple large sums to be the [[search engine]] that the browser uses by default.

[[Category:Web browsers]]</text>
</revision></page>

<page><title>Smartphone</title><ns>0</ns><id>111</id><revision><id>111</id>
<text xml:space="preserve">{{Short description|Mobile phone that runs apps}}
A '''smartphone''' is a [[mobile phone]] that is also a pocket [[computer]], with a [[touchscreen]], a camera and a connection to the [[Internet]]. Its owner adds [[Mobile app|apps]] for maps, banking, [[email]] and [[social media]]. Early models such as the [[BlackBerry]] had keys, but the [[iPhone]], which [[Apple Inc.|Apple]] launched in 2007, set the pattern for the rest. Nearly every other smartphone now runs the [[Android (operating system)|Android]] operating system. Companies such as Apple and [[Samsung Electronics|Samsung]] together sell hundreds of millions a year, and the smartphone has become the leading product in [[consumer electronics]]. For many people it is their only computer.

[[Category:Smartphones]]</text>
</revision></page>

<page><title>IPhone</title><ns>0</ns><id>112</id><revision><id>112</id>
<text xml:space="preserve">{{Short description|Smartphone by Apple}}
The '''iPhone''' is a [[smartphone]] that the American company [[Apple Inc.|Apple]] has sold since 2007. Steve Jobs presented it as a music player, a [[mobile phone]] and an Internet device in one. It replaced the keyboard of the [[BlackBerry]] with a [[touchscreen]], and came with a full [[web browser]], [[Safari (web browser)|Safari]]. A year later Apple opened a store for [[Mobile app|apps]], many of which are now written in the [[Swift (programming language)|Swift]] language. The phone earns Apple more than its computers and tablets together, and competes with [[Android (operating system)|Android]] smartphones from [[Samsung Electronics|Samsung]] and [[Google]].

[[Category:Smartphones]]</text>
</revision></page>

<page><title>IPad</title><ns>0</ns><id>113</id><revision><id>113</id>
<text xml:space="preserve">{{Short description|Tablet computer by Apple}}
The '''iPad''' is a [[tablet computer]] that [[Apple Inc.|Apple]] has made since 2010. It shares much of its software with the Apple smartphone, the [[iPhone]], but has a far larger [[touchscreen]]. Artists draw on the tablet with a stylus, pupils use it in class and airline pilots carry it in place of paper charts. With a keyboard and a [[Computer mouse|mouse]] it can stand in for a [[laptop]], and with a reading [[Mobile app|app]] for an [[e-reader]] such as the [[Amazon Kindle|Kindle]]. The company designs its own processors for the device.

[[Category:Computers]]</text>
</revision></page>

<page><title>Consumer electronics</title><ns>0</ns><id>114</id><revision><id>114</id>
<text xml:space="preserve">{{Short description|Electronic goods for everyday use}}
'''Consumer electronics''' is electronic [[equipment]] that people buy for their own everyday use. The trade began with the radio in the 1920s, grew with television and now centres on devices such as the [[smartphone]], the [[Tablet computer|tablet]] and the [[laptop]]. Leading consumer electronics companies include [[Apple Inc.|Apple]], [[Samsung Electronics|Samsung]] and Sony. Apple, like many a multinational company, designs its products at home and has them assembled in Asia. Online retailers such as [[Amazon (company)|Amazon]] sell a large share. Discarded devices are a growing problem, since some contain lead or [[Mercury (element)|mercury]].

[[Category:Electronics]]</text>
</revision></page>

<page><title>Personal computer</title><ns>0</ns><id>115</id><revision><id>115</id>
<text xml:space="preserve">{{Short description|Computer for one user}}
A '''personal computer''' is a [[computer]] that is small and cheap enough for one person to own and use. It has a screen, a keyboard and usually a [[Computer mouse|mouse]]. In 1977 companies such as [[Apple Inc.|Apple]] and Commodore began to sell ready-built machines in large numbers, and IBM followed in 1981. Most personal computers run the Windows [[operating system]] from [[Microsoft]], while an Apple computer runs macOS and some people install [[Linux]]. The [[laptop]] has overtaken the desktop model, and many tasks have since moved to the [[smartphone]] and the [[Tablet computer|tablet]].

[[Category:Computers]]</text>
</revision></page>

<page><title>Laptop</title><ns>0</ns><id>116</id><revision><id>116</id>
<text xml:space="preserve">{{Short description|Folding portable computer}}
A '''laptop''' is a portable [[personal computer]] that folds shut, with a screen in the lid and a keyboard in the base. A battery lets it work for hours away from a socket, and [[Wi-Fi]] links it to the [[Internet]]. A touchpad does the job of the [[Computer mouse|mouse]]. Laptops are made by companies such as Lenovo, Dell and [[Apple Inc.|Apple]]. The price of an Apple laptop is well above that of a simple model built to run the [[Google Chrome|Chrome]] browser and keep its files in the [[Cloud computing|cloud]]. Students and travellers often carry both a laptop and a [[smartphone]].

[[Category:Computers]]</text>
</revision></page>

<page><title>Google</title><ns>0</ns><id>117</id><revision><id>117</id>
<text xml:space="preserve">{{Short description|American technology company}}
'''Google''' is an American technology [[company]] that runs the most used [[search engine]] on the web. Larry Page and Sergey Brin started it in 1998, while students at Stanford, and most of its income comes from advertising. The company makes the [[Google Chrome|Chrome]] browser and the [[Android (operating system)|Android]] operating system, and offers [[email]], maps and the video site YouTube. It competes with [[Apple Inc.|Apple]] in smartphones and with [[Amazon (company)|Amazon]] and [[Microsoft]] in [[cloud computing]]. Its engineers write much of their software in languages such as C++, [[Java (programming language)|Java]] and [[Python (programming language)|Python]].

[[Category:Technology companies]]</text>
</revision></page>

<page><title>Microsoft</title><ns>0</ns><id>118</id><revision><id>118</id>
<text xml:space="preserve">{{Short description|American software company}}
'''Microsoft''' is an American multinational [[company]] that makes [[software]], above all the Windows [[operating system]] and a suite of office programs. Bill Gates and Paul Allen started it in 1975, and it grew with the [[personal computer]]. The company has long been both a rival and a supplier of the computer maker [[Apple Inc.|Apple]]. Its system for the [[smartphone]] lost out to [[Android (operating system)|Android]] and the [[iPhone]], but its [[cloud computing]] business is among the largest, beside that of [[Amazon (company)|Amazon]]. Microsoft also sells a [[video game]] console, a [[Tablet computer|tablet]] and a [[database]]. The company is run from Redmond, near Seattle.

[[Category:Technology companies]]</text>
</revision></page>

<page><title>Samsung Electronics</title><ns>0</ns><id>119</id><revision><id>119</id>
<text xml:space="preserve">{{Short description|South Korean electronics company}}
'''Samsung Electronics''', or '''Samsung''', is a South Korean multinational [[company]] that makes [[consumer electronics]] and memory chips. It was set up in 1969 and at first built televisions and household appliances. Its Galaxy [[smartphone]]s and [[Tablet computer|tablets]] run the [[Android (operating system)|Android]] operating system from [[Google]]. Samsung and [[Apple Inc.|Apple]] are close rivals in the smartphone market and spent seven years in court over the design of their phones. Even so, Apple is a major customer of the company, which supplies screens for the [[iPhone]]. Its chips go into the [[laptop]]s and servers of many other manufacturers.

[[Category:Technology companies]]</text>
</revision></page>

<page><title>Amazon Kindle</title><ns>0</ns><id>120</id><revision><id>120</id>
<text xml:space="preserve">{{Short description|E-reader by Amazon}}
The '''Amazon Kindle''', or '''Kindle''', is an [[e-reader]], a hand-held device for reading electronic [[book]]s, that the online retailer [[Amazon (company)|Amazon]] has sold since 2007. Its screen uses electronic ink, which looks like paper, stays clear in sunlight and draws power mainly when the page turns. The battery therefore lasts for weeks, far longer than that of a [[Tablet computer|tablet]]. Readers buy books from Amazon over [[Wi-Fi]], and the company keeps each library in the [[Cloud computing|cloud]], so the same book can be opened in an [[Mobile app|app]] on a [[smartphone]]. One device holds thousands of books and weighs about as much as a paperback.

[[Category:Consumer electronics]]</text>
</revision></page>

<page><title>Linux</title><ns>0</ns><id>121</id><revision><id>121</id>
<text xml:space="preserve">{{Short description|Open-source operating system}}
'''Linux''' is an open-source [[operating system]] modelled on Unix and built around a [[Kernel (operating system)|kernel]] that Linus Torvalds began as a student in Helsinki in 1991. Thousands of programmers now send in [[Patch (computing)|patches]], many of them paid by companies such as [[Google]] and [[Oracle Corporation|Oracle]]. A distribution joins the kernel to a [[Shell (computing)|shell]], a desktop and other software, usually including the [[Python (programming language)|Python]] language. Linux is uncommon on the [[personal computer]], but it runs most servers in the [[Cloud computing|cloud]], and its kernel is part of every [[Android (operating system)|Android]] smartphone. Anyone may study the code, change it and pass it on. The mascot of the system is a penguin.

[[Category:Operating systems]]</text>
</revision></page>

<page><title>Operating system</title><ns>0</ns><id>122</id><revision><id>122</id>
<text xml:space="preserve">{{Short description|Software that manages a computer}}
An '''operating system''' is the [[software]] that manages the hardware of a [[computer]] and provides services to other programs. Its core, the [[Kernel (operating system)|kernel]], shares out memory and schedules [[Thread (computing)|threads]], while a [[Shell (computing)|shell]] or a desktop takes orders from the user. Operating systems such as Windows, macOS and [[Linux]] run on the [[personal computer]], and operating systems such as [[Android (operating system)|Android]] and iOS on the [[smartphone]]. The company [[Apple Inc.|Apple]] builds both the computer and its system, whereas [[Microsoft]] licenses Windows to other manufacturers. Each maker issues regular [[Patch (computing)|patches]] to fix [[Software bug|bugs]] and keep out [[malware]].

[[Category:Operating systems]]</text>
</revision></page>

<page><title>Programming language</title><ns>0</ns><id>123</id><revision><id>123</id>
<text xml:space="preserve">{{Short description|Notation for writing programs}}
A '''programming language''' is an artificial [[language]] in which people write instructions for a [[computer]]. A compiler or an interpreter turns the text into steps that the machine can carry out. Languages such as [[Python (programming language)|Python]] and [[Ruby (programming language)|Ruby]] are quick to write and suit scripts and websites. Languages such as [[Java (programming language)|Java]], [[Swift (programming language)|Swift]] and [[Rust (programming language)|Rust]] check types beforehand, which catches many a [[Software bug|bug]] early. The [[Kernel (operating system)|kernel]] of an operating system is most often written in C. Thousands of languages exist, but only a few dozen are widely used.

[[Category:Programming languages]]</text>
</revision></page>

<page><title>Web browser</title><ns>0</ns><id>124</id><revision><id>124</id>
<text xml:space="preserve">{{Short description|Program for viewing websites}}
A '''web browser''', or '''browser''', is a [[computer program]] that fetches pages from the World Wide Web and shows them on a screen. The user types an address or follows a link, and the browser asks a [[Server (computing)|server]] for the page, runs its scripts and keeps any [[HTTP cookie|cookie]] that the [[website]] sets. Tim Berners-Lee wrote the first in 1990. Today most people use browsers such as [[Google Chrome|Chrome]] from [[Google]], [[Safari (web browser)|Safari]] from [[Apple Inc.|Apple]] or Firefox, and more often on a [[smartphone]] than on a [[laptop]]. A browser can hold many pages open in tabs, and can [[Streaming media|stream]] music and video.

[[Category:Web browsers]]</text>
</revision></page>

<page><title>Mobile app</title><ns>0</ns><id>125</id><revision><id>125</id>
<text xml:space="preserve">{{Short description|Program for a phone or tablet}}
A '''mobile app''', or '''app''', is a [[computer program]] made to run on a [[smartphone]] or [[Tablet computer|tablet]]. People install apps to send messages, call a taxi, pay at a shop or listen to a [[podcast]]. Most come from stores run by two companies, [[Apple Inc.|Apple]] and [[Google]], which check them for [[malware]] and keep a share of the price. An app for the [[iPhone]] is commonly written in the [[Swift (programming language)|Swift]] programming language, and one for [[Android (operating system)|Android]] in Kotlin or [[Java (programming language)|Java]]. Many are free and earn their money from advertising.

[[Category:Software]]</text>
</revision></page>

<page><title>Social media</title><ns>0</ns><id>126</id><revision><id>126</id>
<text xml:space="preserve">{{Short description|Online services for sharing posts}}
'''Social media''' is a form of online [[communication]] in which ordinary users publish messages, pictures and videos for one another. Each member has a profile with a name and an [[Avatar (computing)|avatar]], and sees a feed of posts chosen by software. Services such as Facebook, Instagram and [[Twitter]] are mostly free, are paid for by advertising and are mainly used through an [[Mobile app|app]] on a [[smartphone]]. They keep friends in touch and spread news quickly, and they popularised the [[hashtag]] and the [[selfie]]. They also give an audience to rumours, [[Email spam|spam]] and [[Troll (Internet)|trolls]].

[[Category:Social media]]</text>
</revision></page>

<page><title>Twitter</title><ns>0</ns><id>127</id><revision><id>127</id>
<text xml:space="preserve">{{Short description|Social network, renamed X}}
'''Twitter''', renamed '''X''' in 2023, is a [[social media]] [[website]] on which people publish short messages, long known as [[Tweet (social media)|tweets]]. It opened in San Francisco in 2006, with software written in the [[Ruby (programming language)|Ruby]] language, and for years its emblem was a blue [[bird]]. Journalists and politicians took to the service because a tweet spreads news within seconds. Its users took up the [[hashtag]] and strung messages together into [[Conversation thread|threads]]. The company has always struggled with [[Troll (Internet)|trolls]] and spam. Elon Musk bought it in 2022. Most users read it in an [[Mobile app|app]] on a [[smartphone]].

[[Category:Social media]]</text>
</revision></page>

<page><title>Hashtag</title><ns>0</ns><id>128</id><revision><id>128</id>
<text xml:space="preserve">{{Short description|Label that begins with a hash sign}}
A '''hashtag''' is a [[label]] made of the hash sign and a word or phrase, which marks the subject of a message on [[social media]]. Tapping it brings up every other post with the same tag, so strangers can follow a match, an election or a storm together. Chris Messina proposed the idea in a [[Tweet (social media)|tweet]] in 2007, and [[Twitter]] later turned hashtags into links. Protest movements have taken their names from them. A popular hashtag also attracts [[Email spam|spam]], as advertisers add it to messages about something else. Companies print hashtags on posters in the hope that customers will repeat them.

[[Category:Social media]]</text>
</revision></page>

<page><title>Podcast</title><ns>0</ns><id>129</id><revision><id>129</id>
<text xml:space="preserve">{{Short description|Audio programme published online}}
A '''podcast''' is an audio [[broadcast|programme]] that is published on the [[Internet]] in episodes, for people to hear whenever they like. A listener subscribes in an [[Mobile app|app]] on a [[smartphone]], which downloads or [[Streaming media|streams]] each new episode. The word dates from 2004 and joins broadcast to iPod, the music player from the computer company [[Apple Inc.|Apple]]. Anyone with a microphone and a [[laptop]] can make one, so podcasts cover subjects far too narrow for radio. Interviews, news, comedy and true crime draw the largest audiences, and advertising pays most of the bills.

[[Category:Internet]]</text>
</revision></page>

<page><title>Emoji</title><ns>0</ns><id>130</id><revision><id>130</id>
<text xml:space="preserve">{{Short description|Small picture used in messages}}
An '''emoji''' is a small pictorial [[symbol]] that is typed among the words of an electronic [[message]] to show a feeling or a thing. There are smiling faces, hearts, flags, animals and [[fruit]], including both a red and a green [[apple]]. Emoji began on Japanese mobile phones in the 1990s and spread worldwide once the [[iPhone]] and [[Android (operating system)|Android]] offered a keyboard for them. Unicode gives each one a number, but companies such as [[Apple Inc.|Apple]] and [[Google]] draw their own versions, so a [[Tweet (social media)|tweet]] may look different on another [[smartphone]]. New emoji are added to the standard almost every year.

[[Category:Internet culture]]</text>
</revision></page>

<page><title>Malware</title><ns>0</ns><id>131</id><revision><id>131</id>
<text xml:space="preserve">{{Short description|Harmful software}}
'''Malware''' is [[software]] that is written to damage a [[computer]] or to use it against the wishes of its owner. Kinds of malware include the [[Computer virus|virus]], which hides in other programs, the worm, which spreads across a network by itself, and ransomware, which locks files until the victim pays. It arrives in [[Email spam|spam]], in a false [[Mobile app|app]] or through a [[Software bug|bug]] in a [[web browser]]. Criminals use it to steal passwords and money, and governments to spy. Backups and prompt [[Patch (computing)|patches]] limit the harm. Antivirus software looks for known malware on a [[laptop]] or [[smartphone]].

[[Category:Malware]]</text>
</revision></page>

<page><title>Touchscreen</title><ns>0</ns><id>132</id><revision><id>132</id>
<text xml:space="preserve">{{Short description|Screen that senses touch}}
A '''touchscreen''' is a [[display]] that senses where a finger or a pen touches it. It lets a person work a [[computer]] directly, with no [[Computer mouse|mouse]] or keyboard. Older screens, still found on ticket machines, feel pressure, while the glass of a [[smartphone]] or [[Tablet computer|tablet]] detects the electrical effect of the skin, which is why gloves get in the way. The [[Apple Inc.|Apple]] smartphone of 2007, the [[iPhone]], taught millions to pinch and swipe. Touchscreens have since spread through [[consumer electronics]] and onto the dashboard of the [[car]].

[[Category:Computer hardware]]</text>
</revision></page>

<page><title>Fruit</title><ns>0</ns><id>133</id><revision><id>133</id>
<text xml:space="preserve">{{Short description|Seed-bearing part of a plant}}
A '''fruit''' is the part of a flowering [[plant]] that holds its [[seed]]s. In the kitchen the word means the sweet, fleshy kinds: fruits such as the [[apple]], the pear, the plum and the [[blackberry]]. The flesh rewards a [[bird]] or other animal for carrying the seeds away. In a plum a hard stone guards the [[Kernel (seed)|kernel]], while an apple keeps its seeds in a core. Fruit gives people sugar, fibre and vitamins. In cool countries the [[apple tree]] is the commonest fruit tree, and its crop is among the cheapest at the market.

[[Category:Fruits]]</text>
</revision></page>

<page><title>Apple Computer</title><ns>0</ns><id>134</id><redirect title="Apple Inc."/><revision><id>134</id>
<text xml:space="preserve">#REDIRECT [[Apple Inc.]]</text>
</revision></page>

<page><title>Amazon.com</title><ns>0</ns><id>135</id><redirect title="Amazon (company)"/><revision><id>135</id>
<text xml:space="preserve">#REDIRECT [[Amazon (company)]]</text>
</revision></page>

<page><title>Kernel (computer science)</title><ns>0</ns><id>136</id><redirect title="Kernel (operating system)"/><revision><id>136</id>
<text xml:space="preserve">#REDIRECT [[Kernel (operating system)]]</text>
</revision></page>

<page><title>Python language</title><ns>0</ns><id>137</id><redirect title="Python (programming language)"/><revision><id>137</id>
<text xml:space="preserve">#REDIRECT [[Python (programming language)]]</text>
</revision></page>

<page><title>Quicksilver</title><ns>0</ns><id>138</id><redirect title="Mercury (element)"/><revision><id>138</id>
<text xml:space="preserve">#REDIRECT [[Mercury (element)]]</text>
</revision></page>

<page><title>Smart phone</title><ns>0</ns><id>139</id><redirect title="Smartphone"/><revision><id>139</id>
<text xml:space="preserve">#REDIRECT [[Smartphone]]</text>
</revision></page>

<page><title>Internet troll</title><ns>0</ns><id>140</id><redirect title="Troll (Internet)"/><revision><id>140</id>
<text xml:space="preserve">#REDIRECT [[Troll (Internet)]]</text>
</revision></page>

<page><title>Unmanned aerial vehicle</title><ns>0</ns><id>141</id><redirect title="Drone (aircraft)"/><revision><id>141</id>
<text xml:space="preserve">#REDIRECT [[Drone (aircraft)]]</text>
</revision></page>

<page><title>Browser cookie</title><ns>0</ns><id>142</id><redirect title="HTTP cookie"/><revision><id>142</id>
<text xml:space="preserve">#REDIRECT [[HTTP cookie]]</text>
</revision></page>

<page><title>Kindle</title><ns>0</ns><id>143</id><redirect title="Amazon Kindle"/><revision><id>143</id>
<text xml:space="preserve">#REDIRECT [[Amazon Kindle]]</text>
</revision></page>

<page><title>Royal Dutch Shell</title><ns>0</ns><id>144</id><redirect title="Shell plc"/><revision><id>144</id>
<text xml:space="preserve">#REDIRECT [[Shell plc]]</text>
</revision></page>

</mediawiki>
