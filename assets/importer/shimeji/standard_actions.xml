<!-- What the numbered images mean where a Shimeji has no XML. The anchors are for images of 128x128. -->
<Mascot>
<Action Name="Stand" Type="Stay" BorderType="Floor"><Pose Image="shime1.png" Duration="250"/></Action>
<Action Name="Walk" Type="Move" BorderType="Floor"><Pose Image="shime1.png" Velocity="-2,0" Duration="6"/><Pose Image="shime2.png" Velocity="-2,0" Duration="6"/><Pose Image="shime1.png" Velocity="-2,0" Duration="6"/><Pose Image="shime3.png" Velocity="-2,0" Duration="6"/></Action>
<Action Name="Run" Type="Move" BorderType="Floor"><Pose Image="shime1.png" Velocity="-4,0" Duration="2"/><Pose Image="shime2.png" Velocity="-4,0" Duration="2"/><Pose Image="shime1.png" Velocity="-4,0" Duration="2"/><Pose Image="shime3.png" Velocity="-4,0" Duration="2"/></Action>
<Action Name="Dash" Type="Move" BorderType="Floor"><Pose Image="shime1.png" Velocity="-8,0" Duration="2"/><Pose Image="shime2.png" Velocity="-8,0" Duration="2"/><Pose Image="shime1.png" Velocity="-8,0" Duration="2"/><Pose Image="shime3.png" Velocity="-8,0" Duration="2"/></Action>
<Action Name="Creep" Type="Move" BorderType="Floor"><Pose Image="shime20.png" Duration="28"/><Pose Image="shime20.png" Velocity="-2,0" Duration="4"/><Pose Image="shime21.png" Velocity="-2,0" Duration="4"/><Pose Image="shime21.png" Velocity="-1,0" Duration="4"/><Pose Image="shime21.png" Duration="24"/></Action>
<Action Name="Falling" Type="Fall"><Pose Image="shime4.png" Duration="250"/></Action>
<Action Name="Jumping" Type="Jump"><Pose Image="shime22.png" Duration="250"/></Action>
<Action Name="Pinched" Type="Dragged">
  <Animation Condition="FootX &lt; cursor.x-50"><Pose Image="shime9.png" Duration="5"/></Animation>
  <Animation Condition="FootX &lt; cursor.x-30"><Pose Image="shime7.png" Duration="5"/></Animation>
  <Animation Condition="FootX &lt; cursor.x+30"><Pose Image="shime1.png" Duration="5"/></Animation>
  <Animation Condition="FootX &lt; cursor.x+50"><Pose Image="shime8.png" Duration="5"/></Animation>
  <Animation Condition="FootX &lt; cursor.x+70"><Pose Image="shime10.png" Duration="5"/></Animation></Action>
<Action Name="Resisting" Type="Regist"><Pose Image="shime5.png" Duration="5"/><Pose Image="shime6.png" Duration="5"/><Pose Image="shime5.png" Duration="5"/><Pose Image="shime6.png" Duration="5"/></Action>
<Action Name="Bouncing" Type="Animate" BorderType="Floor"><Pose Image="shime18.png" Duration="4"/><Pose Image="shime19.png" Duration="4"/></Action>
<Action Name="Tripping" Type="Animate" BorderType="Floor"><Pose Image="shime19.png" Velocity="-8,0" Duration="8"/><Pose Image="shime18.png" Velocity="-4,0" Duration="4"/><Pose Image="shime20.png" Velocity="-2,0" Duration="4"/><Pose Image="shime20.png" Duration="10"/><Pose Image="shime19.png" Velocity="-4,0" Duration="4"/></Action>
<Action Name="Sit" Type="Stay" BorderType="Floor"><Pose Image="shime11.png" Duration="250"/></Action>
<Action Name="SitAndLookUp" Type="Stay" BorderType="Floor"><Pose Image="shime26.png" Duration="250"/></Action>
<Action Name="SitAndSpinHeadAction" Type="Animate" BorderType="Floor"><Pose Image="shime26.png" Duration="5"/><Pose Image="shime15.png" Duration="5"/><Pose Image="shime27.png" Duration="5"/><Pose Image="shime16.png" Duration="5"/><Pose Image="shime28.png" Duration="5"/><Pose Image="shime17.png" Duration="5"/><Pose Image="shime29.png" Duration="5"/><Pose Image="shime11.png" Duration="5"/></Action>
<Action Name="SitWithLegsUp" Type="Stay" BorderType="Floor"><Pose Image="shime30.png" ImageAnchor="64,112" Duration="250"/></Action>
<Action Name="SitWithLegsDown" Type="Stay" BorderType="Floor"><Pose Image="shime31.png" ImageAnchor="64,112" Duration="250"/></Action>
<Action Name="SitAndDangleLegs" Type="Stay" BorderType="Floor"><Pose Image="shime31.png" ImageAnchor="64,112" Duration="5"/><Pose Image="shime32.png" ImageAnchor="64,112" Duration="15"/><Pose Image="shime31.png" ImageAnchor="64,112" Duration="5"/><Pose Image="shime33.png" ImageAnchor="64,112" Duration="15"/></Action>
<Action Name="Sprawl" Type="Stay" BorderType="Floor"><Pose Image="shime21.png" Duration="250"/></Action>
<Action Name="GrabWall" Type="Stay" BorderType="Wall"><Pose Image="shime13.png" Duration="250"/></Action>
<Action Name="ClimbWall" Type="Move" BorderType="Wall"><Pose Image="shime14.png" Duration="16"/><Pose Image="shime14.png" Velocity="0,-1" Duration="4"/><Pose Image="shime12.png" Velocity="0,-1" Duration="4"/><Pose Image="shime13.png" Velocity="0,-1" Duration="4"/><Pose Image="shime13.png" Duration="16"/><Pose Image="shime13.png" Velocity="0,-2" Duration="4"/><Pose Image="shime12.png" Velocity="0,-2" Duration="4"/><Pose Image="shime14.png" Velocity="0,-2" Duration="4"/></Action>
<Action Name="GrabCeiling" Type="Stay" BorderType="Ceiling"><Pose Image="shime23.png" ImageAnchor="64,48" Duration="250"/></Action>
<Action Name="ClimbCeiling" Type="Move" BorderType="Ceiling"><Pose Image="shime25.png" ImageAnchor="64,48" Duration="16"/><Pose Image="shime25.png" ImageAnchor="64,48" Velocity="-1,0" Duration="4"/><Pose Image="shime23.png" ImageAnchor="64,48" Velocity="-1,0" Duration="4"/><Pose Image="shime24.png" ImageAnchor="64,48" Velocity="-1,0" Duration="4"/><Pose Image="shime24.png" ImageAnchor="64,48" Duration="16"/><Pose Image="shime24.png" ImageAnchor="64,48" Velocity="-2,0" Duration="4"/><Pose Image="shime23.png" ImageAnchor="64,48" Velocity="-2,0" Duration="4"/><Pose Image="shime25.png" ImageAnchor="64,48" Velocity="-2,0" Duration="4"/></Action>
<Action Name="PullUpShimeji1" Class="Breed" BornX="-32" BornY="0" BornBehavior="PullUp"><Pose Image="shime38.png" ImageAnchor="96,128" Duration="4"/><Pose Image="shime39.png" ImageAnchor="96,128" Duration="40"/><Pose Image="shime40.png" ImageAnchor="96,128" Duration="40"/><Pose Image="shime41.png" ImageAnchor="96,128" Duration="40"/></Action>
<Action Name="Divide1" Class="Breed" BornX="-16" BornY="0" BornBehavior="Divided"><Pose Image="shime42.png" Duration="5"/><Pose Image="shime43.png" Duration="2"/><Pose Image="shime44.png" Duration="2"/><Pose Image="shime45.png" Duration="5"/><Pose Image="shime46.png" Duration="20"/></Action>
</Mascot>
