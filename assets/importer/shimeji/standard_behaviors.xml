<!-- The life of a Shimeji that has no file of behaviours: the usual things about as often as usual,
     with left and right as one. Its scripts are in the language of routines. -->
<Mascot>
<Behavior Name="Fall" Frequency="0"/>
  <Action Name="Fall" Type="Sequence"><ActionReference Name="Falling"/><Action Type="Select"><Action Condition="on.floor || on.window.top" Type="Sequence"><ActionReference Name="Bouncing"/><ActionReference Name="Stand" Duration="100 + random() * 100"/></Action><ActionReference Name="GrabWall" Duration="100"/></Action></Action>
<Behavior Name="Thrown" Frequency="0"/>
  <Action Name="Thrown" Type="Sequence"><ActionReference Name="Falling" InitialVX="cursor.dx" InitialVY="cursor.dy"/><Action Type="Select"><Action Condition="on.floor || on.window.top" Type="Sequence"><ActionReference Name="Bouncing"/><ActionReference Name="Stand" Duration="100 + random() * 100"/></Action><ActionReference Name="GrabWall" Duration="100"/></Action></Action>
<Behavior Name="ChaseMouse" Frequency="0"><NextBehaviorList Add="false"><BehaviorReference Name="SitDown" Frequency="100"/><BehaviorReference Name="SitAndSpinHead" Frequency="100"/></NextBehaviorList></Behavior>
  <Action Name="ChaseMouse" Type="Sequence"><ActionReference Name="Dash" TargetX="#{cursor.x}"/><ActionReference Name="Tripping" Condition="random() &lt; 0.1"/><Action Class="Look" LookRight="x &lt; cursor.x"/><ActionReference Name="SitAndLookUp" Duration="200 + random() * 200"/></Action>
<Behavior Name="StandUp" Condition="on.floor || on.window.top" Frequency="200" Hidden="true"/>
  <Action Name="StandUp" Type="Sequence"><ActionReference Name="Stand" Duration="500 + random() * 1000"/></Action>
<Behavior Name="SitDown" Condition="on.floor || on.window.top" Frequency="200"><NextBehaviorList Add="true"><BehaviorReference Name="SitWhileDanglingLegs" Frequency="100"/><BehaviorReference Name="LieDown" Frequency="100"/><BehaviorReference Name="SitAndSpinHead" Frequency="100"/></NextBehaviorList></Behavior>
  <Action Name="SitDown" Type="Sequence"><ActionReference Name="Sit" Duration="500 + random() * 1000"/></Action>
<Behavior Name="SitAndSpinHead" Frequency="0"/>
  <Action Name="SitAndSpinHead" Type="Sequence"><ActionReference Name="SitAndSpinHeadAction"/><ActionReference Name="Sit" Duration="100 + random() * 100"/></Action>
<Behavior Name="SitWhileDanglingLegs" Frequency="0"/>
  <Action Name="SitWhileDanglingLegs" Type="Sequence"><ActionReference Name="SitWithLegsUp" Duration="10 + random() * 0"/><ActionReference Name="SitWithLegsDown" Duration="100 + random() * 100"/><ActionReference Name="SitAndDangleLegs" Duration="500 + random() * 100"/><ActionReference Name="SitWithLegsDown" Duration="100 + random() * 100"/><ActionReference Name="SitWithLegsUp" Duration="10 + random() * 0"/></Action>
<Behavior Name="LieDown" Frequency="0"><NextBehaviorList Add="false"><BehaviorReference Name="SitDown" Frequency="100"/><BehaviorReference Name="CrawlAlong" Frequency="100"/></NextBehaviorList></Behavior>
  <Action Name="LieDown" Type="Sequence"><ActionReference Name="Sprawl" Duration="500 + random() * 1000"/></Action>
<Behavior Name="WalkAlong" Condition="on.floor || on.window.top" Frequency="100"/>
  <Action Name="WalkAlong" Type="Sequence"><ActionReference Name="Walk" TargetX="on.window.top || on.window.bottom ? window.left + 64 + random() * (window.width - 128) : area.left + 64 + random() * (area.width - 128)"/></Action>
<Behavior Name="RunAlong" Condition="on.floor || on.window.top" Frequency="100"/>
  <Action Name="RunAlong" Type="Sequence"><ActionReference Name="Run" TargetX="on.window.top || on.window.bottom ? window.left + 64 + random() * (window.width - 128) : area.left + 64 + random() * (area.width - 128)"/></Action>
<Behavior Name="CrawlAlong" Condition="on.floor || on.window.top" Frequency="10"><NextBehaviorList Add="false"><BehaviorReference Name="LieDown" Frequency="100"/></NextBehaviorList></Behavior>
  <Action Name="CrawlAlong" Type="Sequence"><ActionReference Name="Creep" TargetX="on.window.top || on.window.bottom ? window.left + 64 + random() * (window.width - 128) : area.left + 64 + random() * (area.width - 128)"/></Action>
<Behavior Name="WalkAndSitDown" Condition="on.floor || on.window.top" Frequency="200"/>
  <Action Name="WalkAndSitDown" Type="Sequence"><ActionReference Name="Walk" TargetX="random() &lt; 0.5 ? (on.floor ? area.left : window.left) + 100 + random() * 300 : (on.floor ? area.right : window.right) - 100 - random() * 300"/><ActionReference Name="Stand" Duration="20 + random() * 20"/><Action Class="Look" LookRight="x &lt; area.left + area.width / 2"/><ActionReference Name="Stand" Duration="20 + random() * 20"/><ActionReference Name="Sit" Duration="500 + random() * 1000"/></Action>
<Behavior Name="WalkToWall" Condition="on.floor" Frequency="200"/>
  <Action Name="WalkToWall" Type="Sequence"><ActionReference Name="Walk" TargetX="random() &lt; 0.5 ? area.left : area.right"/><ActionReference Name="ClimbWall" TargetY="area.bottom - 64"/></Action>
<Behavior Name="RunAndSitDown" Condition="on.floor || on.window.top" Frequency="200"/>
  <Action Name="RunAndSitDown" Type="Sequence"><ActionReference Name="Run" TargetX="random() &lt; 0.5 ? (on.floor ? area.left : window.left) + 100 + random() * 300 : (on.floor ? area.right : window.right) - 100 - random() * 300"/><ActionReference Name="Stand" Duration="20 + random() * 20"/><Action Class="Look" LookRight="x &lt; area.left + area.width / 2"/><ActionReference Name="Stand" Duration="20 + random() * 20"/><ActionReference Name="Sit" Duration="500 + random() * 1000"/></Action>
<Behavior Name="RunToWall" Condition="on.floor" Frequency="200"/>
  <Action Name="RunToWall" Type="Sequence"><ActionReference Name="Run" TargetX="random() &lt; 0.5 ? area.left : area.right"/><ActionReference Name="ClimbWall" TargetY="area.bottom - 64"/></Action>
<Behavior Name="JumpToWall" Condition="area.bottom - y &lt; area.height / 4 &amp;&amp; !on.left &amp;&amp; !on.right &amp;&amp; min(x - area.left, area.right - x) &lt; 400" Frequency="50"/>
  <Action Name="JumpToWall" Type="Sequence"><ActionReference Name="Jumping" TargetX="x - area.left &lt; 400 ? area.left : area.right" TargetY="area.bottom - random() * area.height / 4"/><ActionReference Name="GrabWall" Duration="100 + random() * 100"/></Action>
<Behavior Name="HoldOntoWall" Condition="facing_right ? on.right || on.window.left : on.left || on.window.right" Frequency="100"/>
  <Action Name="HoldOntoWall" Type="Sequence"><ActionReference Name="GrabWall" Duration="500 + random() * 1000"/></Action>
<Behavior Name="FallFromWall" Condition="(facing_right ? on.right || on.window.left : on.left || on.window.right) &amp;&amp; !on.floor" Frequency="50" Hidden="true"/>
  <Action Name="FallFromWall" Type="Sequence"><Action Class="Offset" X="facing_right ? -1 : 1" Y="0"/><ActionReference Name="Stand"/></Action>
<Behavior Name="ClimbHalfwayAlongWall" Condition="facing_right ? on.right : on.left" Frequency="100"/>
  <Action Name="ClimbHalfwayAlongWall" Type="Sequence"><ActionReference Name="ClimbWall" TargetY="area.top + 64 + random() * (area.height - 128)"/></Action>
<Behavior Name="ClimbAlongWall" Condition="facing_right ? on.right : on.left" Frequency="100"/>
  <Action Name="ClimbAlongWall" Type="Sequence"><ActionReference Name="ClimbWall" TargetY="area.top"/><Action Class="Look"/><ActionReference Name="ClimbCeiling" TargetX="x + (facing_right ? 1 : -1) * (64 + random() * 100)"/></Action>
<Behavior Name="HoldOntoCeiling" Condition="on.ceiling || on.window.bottom" Frequency="100"/>
  <Action Name="HoldOntoCeiling" Type="Sequence"><ActionReference Name="GrabCeiling" Duration="500 + random() * 1000"/></Action>
<Behavior Name="ClimbAlongCeiling" Condition="on.ceiling || on.window.bottom" Frequency="100"/>
  <Action Name="ClimbAlongCeiling" Type="Sequence"><ActionReference Name="ClimbCeiling" TargetX="on.window.top || on.window.bottom ? window.left + 64 + random() * (window.width - 128) : area.left + 64 + random() * (area.width - 128)"/></Action>
<Behavior Name="FallFromCeiling" Condition="on.ceiling || on.window.bottom" Frequency="50" Hidden="true"/>
  <Action Name="FallFromCeiling" Type="Sequence"><Action Class="Offset" X="0" Y="1"/><ActionReference Name="Stand"/></Action>
<Behavior Name="JumpToWindowBottom" Condition="on.floor &amp;&amp; x >= window.left &amp;&amp; x &lt; window.right" Frequency="50"/>
  <Action Name="JumpToWindowBottom" Type="Sequence"><ActionReference Name="Jumping" TargetX="(3 * x + window.left + random() * window.width) / 4" TargetY="window.bottom"/><ActionReference Name="GrabCeiling" Duration="100 + random() * 100"/></Action>
<Behavior Name="JumpToWindowSide" Condition="window.visible &amp;&amp; (x &lt; window.left || x > window.right) &amp;&amp; abs(window.bottom - y) &lt; window.height / 4" Frequency="50"/>
  <Action Name="JumpToWindowSide" Type="Sequence"><ActionReference Name="Jumping" TargetX="x &lt; window.left ? window.left : window.right" TargetY="window.bottom - random() * window.height / 4"/><ActionReference Name="GrabWall" Duration="100 + random() * 100"/></Action>
<Behavior Name="ClimbWindow" Condition="facing_right ? on.window.left : on.window.right" Frequency="200"/>
  <Action Name="ClimbWindow" Type="Sequence"><ActionReference Name="ClimbWall" TargetY="window.top + 64"/><Action Class="Offset" X="0" Y="-64"/><ActionReference Name="Sit" Duration="5 + random() * 0"/><ActionReference Name="Stand" Duration="10 + random() * 10"/><ActionReference Name="Walk" TargetX="x + (facing_right ? 1 : -1) * (32 + random() * 68)"/></Action>
<Behavior Name="JumpFromWindow" Condition="on.window.top" Frequency="400"/>
  <Action Name="JumpFromWindow" Type="Sequence"><ActionReference Name="Walk" TargetX="random() &lt; 0.5 ? window.left + 25 : window.right - 25"/><ActionReference Name="Stand" Duration="50 + random() * 50"/><ActionReference Name="Falling" InitialVX="(x &lt; window.left + window.width / 2 ? -1 : 1) * (15 + random() * 5)" InitialVY="-20 - random() * 5"/><ActionReference Name="Bouncing"/></Action>
<Behavior Name="PullUpShimeji" Condition="on.floor &amp;&amp; count &lt; 50" Frequency="50"/>
  <Action Name="PullUpShimeji" Type="Sequence"><ActionReference Name="PullUpShimeji1"/><ActionReference Name="Falling" InitialVX="facing_right ? -20 : 20" InitialVY="-10"/><ActionReference Name="Bouncing"/><ActionReference Name="Sprawl" Duration="40 + random() * 0"/></Action>
<Behavior Name="PullUp" Frequency="0" Hidden="true"/>
  <Action Name="PullUp" Type="Sequence"><ActionReference Name="Falling" InitialVX="facing_right ? 10 : -10" InitialVY="-40"/><ActionReference Name="Bouncing"/></Action>
<Behavior Name="SplitIntoTwo" Condition="(on.floor || on.window.top) &amp;&amp; count &lt; 50" Frequency="50"/>
  <Action Name="SplitIntoTwo" Type="Sequence"><ActionReference Name="Divide1"/><Action Class="Look"/><ActionReference Name="Divided"/></Action>
<Behavior Name="Divided" Frequency="0" Hidden="true"/>
  <Action Name="Divided" Type="Sequence"><ActionReference Name="Falling" InitialVX="facing_right ? 10 : -10" InitialVY="-5"/><ActionReference Name="Bouncing"/></Action>
</Mascot>
